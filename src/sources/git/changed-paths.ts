import type { Reporter } from '../../model/reporter.ts';
import { readPartialClone } from './partial-clone.ts';
import { formatRanges, type CommitRange } from './read-patches.ts';
import { streamGitFields } from './run-git.ts';

/** Rename detection would read the files, which a blobless clone fetches one by one. */
const DIFF_TREE = ['diff-tree', '--stdin', '-r', '-z', '--root', '--always', '--name-only', '--no-renames'];

/** Returns the paths that each of `ranges` changes, by its `hash`. Empty for a treeless clone. */
export async function readChangedPaths(
  directory: string,
  ranges: CommitRange[],
  reporter: Reporter,
): Promise<Map<string, string[]>> {
  const pathsByHash = new Map<string, string[]>();
  if ((await readPartialClone(directory))?.treeless) {
    reporter.warn(
      'This clone has no trees, so the files that each change touches are unknown. ' +
        'To use them, clone with --filter=blob:none instead of --filter=tree:0.',
    );
    return pathsByHash;
  }

  const input = formatRanges(ranges);
  // Intern the paths, most of which occur many times.
  const internedPaths = new Map<string, string>();
  let paths: string[] = [];
  let nextIndex = 0;
  for await (const fields of streamGitFields(directory, DIFF_TREE, { input })) {
    for (const field of fields) {
      if (field === ranges[nextIndex]?.hash) {
        paths = [];
        pathsByHash.set(field, paths);
        nextIndex++;
        continue;
      }
      paths.push(internedPaths.getOrInsert(field, field));
    }
  }
  return pathsByHash;
}
