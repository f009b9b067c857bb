import type { Advisory } from '../../../model/advisory.ts';
import type { Change } from '../../../model/change.ts';
import { isDependencyUpdate } from '../../../parsers/changelog/advisories.ts';
import type { HistoryIndex } from '../../history-index.ts';
import { compareText } from '../../releases/versions.ts';
import { findFixedReleases } from './fixed-releases.ts';
import { getChangeAdvisories, type StatedAdvisory } from './stated-advisory.ts';

/** The title of such a revert quotes the CVE id of its target. */
export const isRevertOfFix = (index: HistoryIndex, { undoes }: Change): boolean =>
  index.getChanges(undoes).some((target) => target.security && target.undoes.length === 0);

/** Returns the changes of `sources`, oldest first, with each backport of one change replaced by its original. */
function getFixes(index: HistoryIndex, sources: StatedAdvisory[]): Change[] {
  const changes = index.getChanges(sources.flatMap((source) => source.changes ?? []));
  const originals = changes.flatMap((change) =>
    change.originals.length === 1 ? index.getChanges(change.originals) : change,
  );
  const ids = new Set(originals.map(({ id }) => id));
  return [...new Set(originals)]
    .filter((change) => !change.originals.some((id) => ids.has(id)) && !isRevertOfFix(index, change))
    .sort((a, b) => compareText(a.date ?? '', b.date ?? ''));
}

/** Merges `sources`, which are in descending precedence. */
function mergeSources(index: HistoryIndex, id: string, sources: StatedAdvisory[]): Advisory {
  // A section that describes the advisory takes precedence over a line that mentions it.
  const ranked = sources.toSorted(
    (a, b) => Number(!a.description && !!a.announcedIn) - Number(!b.description && !!b.announcedIn),
  );
  const getField = <Field extends keyof StatedAdvisory>(field: Field): NonNullable<StatedAdvisory[Field]> | null =>
    ranked.find((source) => (source[field] ?? null) !== null)?.[field] ?? null;
  const changes = getFixes(index, sources);
  const isUpdate =
    changes.length > 0 && changes.every(({ title, note }) => isDependencyUpdate(`${title}\n${note ?? ''}`));
  const isStatedAsDependency = sources.some(({ origin }) => origin === 'dependency');
  const isDescribed = sources.some(({ description, origin }) => description && origin !== 'dependency');
  return {
    id,
    aliases: [...new Set(sources.flatMap((source) => [source.id, ...(source.aliases ?? [])]))].filter(
      (alias) => alias !== id,
    ),
    title: getField('title'),
    description: getField('description'),
    rating:
      getField('rating')
        ?.toLowerCase()
        .replace(/^./, (letter) => letter.toUpperCase()) ?? null,
    score: getField('score'),
    vector: getField('vector'),
    url: getField('url'),
    origin: !isDescribed && (isStatedAsDependency || isUpdate) ? 'dependency' : 'project',
    changes: changes.map((change) => change.id),
    ...findFixedReleases(index, {
      changes,
      announcedTags: sources.flatMap(({ announcedIn }) => announcedIn ?? []),
      fixedTags: sources.flatMap(({ fixedTags }) => fixedTags ?? []),
    }),
  };
}

/**
 * Merges the CVEs of changes with `stated`, which is in descending precedence. Returns the project's own advisories,
 * then those of dependencies, each newest first.
 */
export function collectAdvisories(index: HistoryIndex, stated: StatedAdvisory[]): Advisory[] {
  const sources = [...getChangeAdvisories(index.changes, (change) => isRevertOfFix(index, change)), ...stated];
  const primaryIds = new Map(sources.flatMap(({ id, aliases = [] }) => aliases.map((alias) => [alias, id] as const)));
  const groups = Map.groupBy(sources, ({ id }) => primaryIds.get(id) ?? id);

  const getDate = ({ fixedIn, changes }: Advisory): string =>
    fixedIn.map((tag) => index.release(tag)?.date ?? '').sort()[0] ?? index.getChanges(changes)[0]?.date ?? '';
  return [...groups]
    .map(([id, group]) => mergeSources(index, id, group))
    .map((advisory) => ({ advisory, date: getDate(advisory) }))
    .sort(
      (a, b) =>
        compareText(b.advisory.origin, a.advisory.origin) ||
        compareText(b.date, a.date) ||
        compareText(b.advisory.id, a.advisory.id),
    )
    .map(({ advisory }) => advisory);
}
