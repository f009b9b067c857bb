import { posix } from 'node:path';
import { MergebookError } from '../../model/errors.ts';
import { createPathMatcher } from '../../model/path-matcher.ts';
import { findChangelogs } from '../../parsers/changelog/find-changelogs.ts';
import type { ChangelogFile } from '../../parsers/changelog/types.ts';
import { readFileDiffs, toDirectoryPathspec } from '../git/diff-trees.ts';
import { listTreeFiles } from '../git/read-tree.ts';

/** One version of a changelog. */
export interface ChangelogBlob extends ChangelogFile {
  hash: string;
}

export interface ChangelogBlobs {
  trunk: ChangelogBlob[];
  /** For each of the other commits, the changelogs that differ from those of the default branch. */
  others: ChangelogBlob[][];
}

const getDirectory = (path: string): string => posix.parse(path).dir;

/** Whether `path` holds hand-written highlights. It is relative to the repository, and `contentDirectory` may not be. */
function isHighlightsPath(path: string, contentDirectory: string): boolean {
  const parent = /^(.+?)\/releases\/.+\.mdx?$/.exec(path)?.[1];
  return parent !== undefined && `/${contentDirectory.replaceAll('\\', '/')}`.endsWith(`/${parent}`);
}

/** Creates a function that selects the changelogs among paths: those that match `patterns`, or else by their names. */
function createSelector(patterns: string[] | null, contentDirectory: string): (paths: string[]) => ChangelogFile[] {
  if (!patterns)
    return (paths) => findChangelogs(paths).filter(({ path }) => !isHighlightsPath(path, contentDirectory));
  const isNamed = createPathMatcher(patterns);
  return (paths) =>
    paths.filter(isNamed).map((path) => findChangelogs([path])[0] ?? { path, packageDirectory: getDirectory(path) });
}

/** Lists the changelogs of the commit `trunk` and of `otherCommits`. Reads only trees. */
export async function listChangelogBlobs(
  directory: string,
  { trunk, otherCommits }: { trunk: string; otherCommits: string[] },
  patterns: string[] | null,
  contentDirectory: string,
): Promise<ChangelogBlobs> {
  const selectChangelogs = createSelector(patterns, contentDirectory);
  const selectBlobs = (hashes: Map<string, string | null | undefined>): ChangelogBlob[] =>
    selectChangelogs([...hashes.keys()]).flatMap((file) => {
      const hash = hashes.get(file.path);
      return hash ? { ...file, hash } : [];
    });

  const trunkBlobs = selectBlobs(await listTreeFiles(directory, trunk));
  // Comparing whole trees with every branch and line would cost more than parsing the changelogs.
  const directories = new Set(['', ...trunkBlobs.map(({ path }) => getDirectory(path))]);
  const diffs = await readFileDiffs(
    directory,
    otherCommits.map((hash) => ({ hash, parent: trunk })),
    [...directories].map(toDirectoryPathspec),
  );
  const others = diffs.map((files) => selectBlobs(new Map(files.map(({ path, after }) => [path, after]))));

  const paths = [trunkBlobs, ...others].flat().map(({ path }) => path);
  const unmatched = patterns?.find((pattern) => !paths.some(createPathMatcher([pattern])));
  if (unmatched !== undefined) {
    throw new MergebookError(
      `"changelogs" names ${unmatched}, but the default branch has no such file. ` +
        "Give its path from the repository's root, and commit it.",
    );
  }
  return { trunk: trunkBlobs, others };
}
