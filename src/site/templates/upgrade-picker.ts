import type { HistoryIndex, ReleaseLine, LinkedChange, OrderedRelease } from '../../history/history-index.ts';
import { getDefaultUpgrade } from '../../history/upgrade/upgrade-path.ts';
import type { Package, Project } from '../../model/project.ts';
import type { SiteUrls } from '../urls.ts';
import { markup, type Content } from './markup.ts';
import { WIDGET_PLACEHOLDER } from './widget-placeholder.ts';

export interface PickerSite {
  index: HistoryIndex<LinkedChange, OrderedRelease>;
  project: Pick<Project, 'packages'>;
  urls: Pick<SiteUrls, 'to'>;
}

/** The `picker` widget adds the remaining options. */
const MAX_OPTIONS = 500;

/** With such a prefix a narrow `<select>` would clip the version. The option's group shows the prefix. */
const LONG_PREFIX = /^.{20,}[@/](?=v?\d)/;

/** The options of a `<select>`: each line's releases, newest first. */
export const renderReleaseOptions = (
  lines: Pick<ReleaseLine<{ tag: string }>, 'name' | 'releases'>[],
  selected?: string,
): Content =>
  lines.toReversed().map(({ name, releases }) => {
    const options = releases.toReversed().map(({ tag }) => {
      const label = tag.replace(LONG_PREFIX, '');
      return markup`<option${label !== tag && markup` value="${tag}"`}${tag === selected && markup` selected`}>${label}</option>`;
    });
    return markup`<optgroup label="${name}">${options}</optgroup>`;
  });

/** A `<select>` whose values are series, with the first selected. Null for a single package. */
export function renderPackageSelect(packages: Package[]): Content {
  if (packages.length < 2) return null;
  const byName = Map.groupBy(packages, ({ name }) => name);
  const options = packages.map(({ series, name }) => {
    // A package that changed its tag prefix has two series.
    const label = byName.get(name)?.length === 1 ? name : `${name} (${series ? `${series}…` : 'no prefix'})`;
    return markup`<option value="${series}">${label}</option>`;
  });
  return markup`<label>Package<select data-package autocomplete="off">${options}</select></label>`;
}

/** A plain form that submits to the upgrade view. Null if there are fewer than two releases. */
export function renderUpgradePicker({ index, project, urls }: PickerSite): Content {
  const comparable = project.packages.flatMap((candidate) => {
    const upgrade = getDefaultUpgrade(index, candidate.series);
    return upgrade ? { candidate, upgrade } : [];
  });
  const [first] = comparable;
  if (!first) return null;
  const { from, to } = first.upgrade;
  const all = index.getSeriesLines(first.candidate.series).flatMap(({ releases }) => releases);
  const offered = all.filter(({ tag }, position) => position >= all.length - MAX_OPTIONS || tag === from || tag === to);
  const lines = [...Map.groupBy(offered, ({ line }) => line)].map(([name, releases]) => ({ name, releases }));
  const needsWidget = offered.length < all.length || comparable.length > 1;
  return markup`
    <form class="controls picker" action="${urls.to('compare/')}" aria-label="Compare two releases"${needsWidget && markup` data-widget="picker"`}>
      ${renderPackageSelect(comparable.map(({ candidate }) => candidate))}
      <label>From<select name="from">${renderReleaseOptions(lines, from)}</select></label>
      <label>To<select name="to">${renderReleaseOptions(lines, to)}</select></label>
      <button class="primary">Compare</button>
      ${needsWidget && WIDGET_PLACEHOLDER}
    </form>`;
}
