import { cleanText } from '../../../markdown/clean-text.ts';
import { normalizeHttpUrl } from '../../../markdown/http-url.ts';
import { getRepositoryPath } from '../../../model/forge-urls.ts';
import type { Package, Project } from '../../../model/project.ts';
import type { Release } from '../../../model/release.ts';
import type { Reporter } from '../../../model/reporter.ts';
import type { OsvRecord } from '../../../sources/osv.ts';
import { addCves } from '../../records/apply-entries.ts';
import { cleanNoteText } from '../../records/clean-entry.ts';
import type { Draft } from '../../records/draft.ts';
import { createTagFinder, type StatedAdvisory } from './stated-advisory.ts';

export interface OsvContext extends Pick<Project, 'name' | 'forge'> {
  /** The main package first. */
  packages: Package[];
  releases: Release[];
  drafts: Map<string, Draft>;
  findChangeId: (hash: string) => string | undefined;
  filterText: (text: string) => string;
}

/** Returns the last segment of a package name, without a Go module's major version: `etcd` of `go.etcd.io/etcd/v3`. */
const getShortName = (name: string): string =>
  name
    .toLowerCase()
    .replace(/\/v\d+$/, '')
    .split(/[/:]/)
    .at(-1) ?? '';

/** Returns the advisories of `records` that are about this project, and marks the changes that fix them. */
export function linkOsvRecords(records: OsvRecord[], context: OsvContext, reporter: Reporter): StatedAdvisory[] {
  if (records.length === 0) return [];
  const { forge, packages, drafts, findChangeId, filterText } = context;
  const findTag = createTagFinder(context.releases);
  const mainSeries = packages[0]?.series ?? '';
  const seriesByName = new Map([
    ...[context.name, forge ? getRepositoryPath(forge) : ''].map((name) => [getShortName(name), mainSeries] as const),
    ...packages.toReversed().map(({ name, series }) => [getShortName(name), series] as const),
  ]);
  const getForgePath = (url: string): string | null =>
    forge && url.toLowerCase().startsWith(`${forge.url.toLowerCase()}/`) ? url.slice(forge.url.length) : null;
  const findSeries = (packageName: string | null): string | undefined =>
    packageName === null ? undefined : seriesByName.get(getShortName(packageName));
  const namesPackage = ({ affected }: OsvRecord): boolean =>
    affected.some(({ packageName }) => findSeries(packageName) !== undefined);
  // If no record names a known package, the project is published under another name.
  const isNameKnown = records.some(namesPackage);

  return records.flatMap((record): StatedAdvisory[] => {
    const [id = '', ...aliases] = record.ids.map(cleanText);
    const fixPaths = record.fixUrls.flatMap((url) => getForgePath(url) ?? []);
    const isAboutOtherPackage =
      isNameKnown && !namesPackage(record) && record.affected.some(({ packageName }) => packageName);
    if (isAboutOtherPackage && fixPaths.length === 0) {
      reporter.skip('advisories about other packages', id);
      return [];
    }
    const hashes = [...record.fixCommits, ...fixPaths.flatMap((path) => /\/commit\/([\da-f]+)/.exec(path)?.[1] ?? [])];
    const prs = fixPaths.flatMap((path) => /\/(?:pull|merge_requests)\/(\d+)/.exec(path)?.[1] ?? []);
    const fixes = [...hashes.map(findChangeId), ...prs].flatMap((changeId) => drafts.get(changeId ?? '') ?? []);
    for (const draft of fixes) {
      draft.change.security = true;
      addCves(draft, [id]);
    }
    const fixedTags = record.affected.flatMap(({ packageName, fixedVersions }) => {
      const series = findSeries(packageName) ?? (namesPackage(record) ? undefined : mainSeries);
      return series === undefined ? [] : fixedVersions.flatMap((version) => findTag(series, version));
    });
    const clean = (text: string | null): string | null => text && filterText(cleanNoteText(text, id, reporter));
    return [
      {
        ...{ id, aliases, fixedTags, origin: 'project', changes: fixes.map(({ change }) => change.id) },
        ...{ title: clean(record.summary), description: clean(record.details), rating: clean(record.rating) },
        ...{ vector: clean(record.vector), url: record.url && normalizeHttpUrl(cleanText(record.url)) },
      },
    ];
  });
}
