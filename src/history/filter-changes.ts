import type { Config } from '../config/schema.ts';
import type { Change } from '../model/change.ts';
import { createPathMatcher } from '../model/path-matcher.ts';
import type { Release } from '../model/release.ts';
import { MergebookError } from '../model/errors.ts';
import type { Reporter } from '../model/reporter.ts';
import { formatUnknownTagError } from './releases/tag-lookup.ts';

type FilterConfig = Pick<Config, 'oldestRelease' | 'paths' | 'ignoreAuthors'>;

const LINK_FIELDS = ['originals', 'backports', 'possibleEquivalents', 'undoes', 'revertedBy', 'noteFrom'] as const;

/** Excludes changes by `ignoreAuthors` and, if `config.paths` is set, changes that touch no matching path. */
export function filterChanges(
  changes: Change[],
  paths: Map<string, string[]>,
  config: FilterConfig,
  reporter: Reporter,
): Change[] {
  // GitHub's API omits the `[bot]` suffix that commits have.
  const normalizeLogin = (name: string): string => name.toLowerCase().replace(/^@|\[bot\]$/g, '');
  const ignored = new Set(config.ignoreAuthors.map(normalizeLogin));
  const isIncludedPath = config.paths.length > 0 ? createPathMatcher(config.paths) : null;
  if (isIncludedPath && paths.size === 0) {
    throw new MergebookError(
      '"paths" requires the changed files of each change. Use a git repository that includes tree objects.',
    );
  }
  const included = changes.filter(({ id, author }) => {
    if (ignored.size > 0 && ignored.has(normalizeLogin(author ?? ''))) reporter.skip('changes by ignored authors', id);
    else if (isIncludedPath && !paths.get(id)?.some(isIncludedPath)) reporter.skip('changes outside "paths"', id);
    else return true;
    return false;
  });
  if (isIncludedPath && included.length === 0) {
    throw new MergebookError(`No change touches ${config.paths.join(' or ')}. Correct "paths" in the configuration.`);
  }
  return included;
}

/** Removes the releases before `oldest` in its series, and the changes that no remaining release references. */
export function dropOlderReleases(
  oldest: string | undefined,
  history: { changes: Change[]; releases: Release[] },
  reporter: Reporter,
): typeof history {
  if (oldest === undefined) return history;
  const oldestTag = history.releases.find(({ tag }) => tag === oldest)?.aliasOf ?? oldest;
  const start = history.releases.findIndex(({ tag }) => tag === oldestTag);
  if (start < 0) throw new MergebookError(`"oldestRelease": ${formatUnknownTagError(oldest, history.releases)}`);
  const oldReleases = history.releases
    .slice(0, start)
    .filter(({ series, aliasOf }) => aliasOf === null && series === history.releases[start]?.series);
  const oldTags = new Set(oldReleases.map(({ tag }) => tag));
  const releases = history.releases.filter(({ tag, aliasOf }) => !oldTags.has(aliasOf ?? tag));
  const droppedIds = new Set(oldReleases.flatMap((release) => release.changes));
  const byId = new Map(history.changes.map((change) => [change.id, change]));
  for (const id of releases.flatMap(({ aliasOf, changes }) => (aliasOf === null ? changes : []))) {
    const { noteFrom = [], originals = [], undoes = [] } = byId.get(id) ?? {};
    for (const referencedId of [id, ...noteFrom, ...originals, ...undoes]) droppedIds.delete(referencedId);
  }
  for (const release of releases) release.changes = release.changes.filter((id) => !droppedIds.has(id));
  for (const id of droppedIds) reporter.skip('changes before "oldestRelease"', id);
  return { releases, changes: history.changes.filter(({ id }) => !droppedIds.has(id)) };
}

/** Removes ids that are not in `changes` from all link fields. */
export function removeDanglingLinks(changes: Change[]): void {
  const ids = new Set(changes.map(({ id }) => id));
  for (const change of changes)
    for (const field of LINK_FIELDS) change[field] = change[field].filter((id) => ids.has(id));
}
