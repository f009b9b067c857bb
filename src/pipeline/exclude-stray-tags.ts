import type { PublishedRefs } from '../history/graph/published-refs.ts';
import { getPrefixName, parseVersion } from '../history/releases/versions.ts';
import type { Reporter } from '../model/reporter.ts';
import type { Tag } from '../sources/git/read-refs.ts';
import { runGit } from '../sources/git/run-git.ts';

const SCRATCH_PREFIX = /(?:^|[/_-])(?:backups?|bak|archived?|snapshot|te?mp|wip|old|before|saved?)(?:[/_-]|$)/i;
const MIN_YEAR = 1970;

const isDated = ({ name }: Tag): boolean => (parseVersion(name)?.numbers[0] ?? 0) >= MIN_YEAR;
/** `lexer/v1.0.0` is a package's first release, where `demo-1.0` may be a bookmark. */
const hasVersionMarker = ({ name }: Tag): boolean => /[/_-]v\d/.test(name);

/** Whether a series looks like bookmarks. A real series can be tagged off-branch too, on version-bump commits. */
const isSuspect = (series: string, tags: Tag[], projectName: string): boolean =>
  series !== '' &&
  !series.endsWith('@') &&
  getPrefixName(series).toLowerCase() !== projectName.toLowerCase() &&
  ((tags.length === 1 && !tags.some(hasVersionMarker)) || SCRATCH_PREFIX.test(series) || tags.every(isDated));

/** Removes series such as `backup-2027.01.08`, if no published branch reaches any of their tags. */
export async function excludeStrayTags(
  directory: string,
  published: PublishedRefs,
  projectName: string,
  reporter: Reporter,
): Promise<PublishedRefs> {
  const suspects = [...Map.groupBy(published.tags, ({ name }) => parseVersion(name)?.series ?? '')].flatMap(
    ([series, tags]) => (isSuspect(series, tags, projectName) ? [tags] : []),
  );
  if (suspects.length === 0) return published;

  const revisions = [
    ...suspects.flat().map(({ commit }) => commit),
    ...[...published.trunks, ...published.releaseBranches].map(({ commit }) => `^${commit}`),
  ];
  const output = await runGit(directory, ['rev-list', '--stdin'], { input: `${revisions.join('\n')}\n` });
  const unreached = new Set(output.split('\n'));
  const strayTags = new Set(suspects.filter((tags) => tags.every(({ commit }) => unreached.has(commit))).flat());
  for (const { name } of strayTags) reporter.skip('tags that no published branch reaches', name);
  return { ...published, tags: published.tags.filter((tag) => !strayTags.has(tag)) };
}
