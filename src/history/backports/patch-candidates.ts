import { getCommitSubject } from '../graph/commit-graph.ts';
import { listOwnCommits, type GitChange } from '../graph/find-changes.ts';
import type { GitHistory } from '../graph/git-history.ts';
import type { Draft } from '../records/draft.ts';
import { isHousekeepingTitle } from './housekeeping.ts';
import { normalizeSubject } from './subjects.ts';

/** The number of changes to the same files, before and after a change, whose patches are compared with its patch. */
const NEIGHBOR_COUNT = 6;
const MAX_FILE_COUNT = 100;

/**
 * Returns the changes whose patches are worth reading: those on a release branch that neither name an original nor
 * share an author date with one, and their nearest neighbors on other branches that change the same files.
 */
export function selectPatchCandidates(drafts: Draft[], git: GitHistory, paths: Map<string, string[]>): GitChange[] {
  const changes = [...git.changes.values()];
  const unexplained = new Set<GitChange>();
  for (const { change, picks } of drafts) {
    const gitChange = git.changes.get(change.id);
    if (!gitChange || gitChange.candidate.onTrunk || gitChange.candidate.outer) continue;
    if (isHousekeepingTitle(change.title)) continue;
    const namesCommit = picks.commits.some((hash) => git.changeIdsByCommit.has(hash));
    if (!namesCommit && picks.prs.length + gitChange.repeatedPrs.length === 0) unexplained.add(gitChange);
  }
  if (unexplained.size === 0) return [];

  const trunkCommits = changes.filter(({ candidate }) => candidate.onTrunk).flatMap(listOwnCommits);
  const commitTimes = new Map(trunkCommits.map(({ authoredAt, committedAt }) => [authoredAt, committedAt]));
  for (const change of unexplained) {
    const isCopy = listOwnCommits(change).every(
      ({ authoredAt, committedAt }) => (commitTimes.get(authoredAt) ?? committedAt) !== committedAt,
    );
    if (isCopy) unexplained.delete(change);
  }

  const candidates = new Set<GitChange>();
  function addNeighbors(group: GitChange[]): void {
    group.forEach((change, index) => {
      if (!unexplained.has(change)) return;
      for (const neighbor of group.slice(Math.max(0, index - NEIGHBOR_COUNT), index + NEIGHBOR_COUNT + 1))
        if (neighbor.candidate.chainIndex !== change.candidate.chainIndex) candidates.add(change).add(neighbor);
    });
  }
  const getPathKey = ({ id }: GitChange): string => {
    const changedPaths = paths.get(id) ?? [];
    return changedPaths.length > MAX_FILE_COUNT ? '' : changedPaths.join('\0');
  };
  const getSubject = (change: GitChange): string =>
    normalizeSubject(getCommitSubject(listOwnCommits(change)[0] ?? change.candidate.commit));
  for (const [pathKey, group] of Map.groupBy(changes, getPathKey)) {
    if (pathKey === '' || !group.some((change) => unexplained.has(change))) continue;
    addNeighbors(group);
    // In a file that changes often, the original may be further away.
    if (group.length > NEIGHBOR_COUNT) Map.groupBy(group, getSubject).values().forEach(addNeighbors);
  }
  return [...candidates];
}
