import { findFragments } from '../../parsers/fragments/parse-fragment.ts';
import type { FragmentFile } from '../../parsers/fragments/types.ts';
import { readFileDiffs, type FileDiff } from '../git/diff-trees.ts';
import type { CommitRange } from '../git/read-patches.ts';

/** The commits that delimit a change. */
export interface ChangeRange extends CommitRange {
  id: string;
}

/** A fragment, with the change that added it and the hash of its last version. */
export interface FragmentBlob extends FragmentFile {
  changeId: string;
  hash: string;
}

/** A change that adds more copies of existing fragments than this merges a branch, and is no backport of them. */
const MAX_COPY_COUNT = 10;

/** Follows each fragment through edits, renames and deletion. `diffs` are those of `changes`, oldest first. */
function traceFragments(changes: ChangeRange[], diffs: FileDiff[][], files: Map<string, FragmentFile>): FragmentBlob[] {
  const fragments: FragmentBlob[] = [];
  const fragmentsByVersion = new Map<string, FragmentBlob[]>();
  const getBaseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
  const getVersionKey = (path: string, hash: string | null): string => `${hash} ${getBaseName(path)}`;

  for (const [changeIndex, { id }] of changes.entries()) {
    const fileDiffs = diffs[changeIndex] ?? [];
    const deletions = fileDiffs.filter(({ after }) => after === null);
    const deletionsByHash = new Map(deletions.map((deletion) => [deletion.before, deletion]));
    const deletionsByName = new Map(deletions.map((deletion) => [getBaseName(deletion.path), deletion]));
    const isCopy = ({ path, before, after }: FileDiff): boolean =>
      before === null && fragmentsByVersion.has(getVersionKey(path, after));
    const isBranchMerge = fileDiffs.filter(isCopy).length > MAX_COPY_COUNT;

    for (const diff of fileDiffs) {
      const { path, before, after } = diff;
      const file = files.get(path);
      if (!file || after === null || (isBranchMerge && isCopy(diff))) continue;
      const source = before === null ? (deletionsByHash.get(after) ?? deletionsByName.get(getBaseName(path))) : diff;
      if (source && files.has(source.path)) {
        const edited = fragmentsByVersion.get(getVersionKey(source.path, source.before)) ?? [];
        for (const fragment of edited) Object.assign(fragment, file, { hash: after });
        fragmentsByVersion.getOrInsert(getVersionKey(path, after), edited);
      } else if (!source) {
        const fragment = { ...file, changeId: id, hash: after };
        fragments.push(fragment);
        fragmentsByVersion.getOrInsert(getVersionKey(path, after), []).push(fragment);
      }
    }
  }
  return fragments;
}

/** Lists the fragments that `changes`, oldest first, have ever added. `paths` is by change id. Reads only trees. */
export async function listFragmentBlobs(
  directory: string,
  changes: ChangeRange[],
  paths: Map<string, string[]>,
): Promise<FragmentBlob[]> {
  const allPaths = new Set<string>();
  for (const changedPaths of paths.values()) for (const path of changedPaths) allPaths.add(path);
  const files = new Map(findFragments(allPaths).map((file) => [file.path, file]));
  const touching = files.size > 0 ? changes.filter(({ id }) => paths.get(id)?.some((path) => files.has(path))) : [];
  return traceFragments(touching, await readFileDiffs(directory, touching, []), files);
}
