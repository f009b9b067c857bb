import type { Diffs } from '../history/assemble-history.ts';
import { selectVersionBumpCandidates } from '../history/backports/housekeeping.ts';
import { selectPatchCandidates } from '../history/backports/patch-candidates.ts';
import { VERSION_BUMP_PATHSPECS } from '../history/backports/version-bump.ts';
import { getCommitRange, type GitChange } from '../history/graph/find-changes.ts';
import type { GitHistory } from '../history/graph/git-history.ts';
import type { Draft } from '../history/records/draft.ts';
import { readChangedLines, readPatchIds } from '../sources/git/read-patches.ts';

function indexByChangeId<T>(changes: GitChange[], valuesByHash: Map<string, T>): Map<string, T> {
  return new Map(
    changes.flatMap((change) => {
      const value = valuesByHash.get(getCommitRange(change).hash);
      return value === undefined ? [] : [[change.id, value]];
    }),
  );
}

/** Reads the patch ids of possible backports and the changed lines of possible version bumps. */
export async function readDiffs(
  { directory, git }: { directory: string; git: GitHistory },
  drafts: Draft[],
  paths: Map<string, string[]>,
): Promise<Diffs> {
  const patchCandidates = selectPatchCandidates(drafts, git, paths);
  const versionBumps = selectVersionBumpCandidates(drafts, paths).flatMap((id) => git.changes.get(id) ?? []);
  const [patchIds, changedLines] = await Promise.all([
    readPatchIds(directory, patchCandidates.map(getCommitRange)),
    readChangedLines(directory, versionBumps.map(getCommitRange), VERSION_BUMP_PATHSPECS),
  ]);
  return {
    patchIds: indexByChangeId(patchCandidates, patchIds),
    changedLines: indexByChangeId(versionBumps, changedLines),
  };
}
