import type { Reporter } from '../../model/reporter.ts';
import type { Commit } from '../../sources/git/read-commits.ts';
import type { CommitRange } from '../../sources/git/read-patches.ts';
import { getCommitSubject } from './commit-graph.ts';
import { mergesSharedBranch, type MergeCandidate } from './merge-candidates.ts';
import { rankCandidates } from './rank-candidates.ts';

/** A change identified in the commit graph. */
export interface GitChange {
  id: string;
  pr: number | null;
  /** The primary merge candidate, preferably on the default branch. */
  candidate: MergeCandidate;
  /** Every commit that merged the change, including `candidate.commit`. With trailers, all of its commits. */
  mergeCommits: Commit[];
  /** The inner commits of `mergeCommits` other than `candidate.commit`. */
  remergedCommits: Commit[];
  /** The PR numbers of other changes that its subject or trailers repeat, as those of a cherry-picked commit do. */
  repeatedPrs: number[];
}

/** Hash digits in a change id. Fewer could collide in a large history. */
const ID_LENGTH = 12;
/** Below this PR number, a fork's numbers cannot be distinguished from the project's by magnitude. */
const MIN_PR_FOR_FORK_HEURISTIC = 100;
/** Commits with one trailer that are committed within this interval were landed together. */
const MAX_LANDING_SECONDS = 24 * 60 * 60;

export const getCommitChangeId = (hash: string): string => hash.slice(0, ID_LENGTH);

/** Returns every commit that belongs to `change`, merges included. */
export const listAllCommits = ({ mergeCommits, candidate, remergedCommits }: GitChange): Commit[] => [
  ...mergeCommits,
  ...candidate.inner,
  ...remergedCommits,
];

/** Returns the non-merge commits that make up `change`, without those that merged it again. */
export const listOwnCommits = ({ mergeCommits, candidate }: GitChange): Commit[] =>
  [...(candidate.header?.style === 'trailer' ? mergeCommits : [candidate.commit]), ...candidate.inner].filter(
    ({ parents }) => parents.length < 2,
  );

/** Returns the range that holds the diff of `change`: `candidate.commit` and its commits that directly follow. */
export const getCommitRange = ({ mergeCommits, candidate }: GitChange): CommitRange => ({
  hash: mergeCommits.reduce((head, commit) => (commit.parents[0] === head ? commit : head), candidate.commit).hash,
  parent: candidate.commit.parents[0]?.hash ?? null,
});

/** Whether a nested PR was merged in this repository rather than in the fork of the outer PR. */
function isMergedInProject({ header, outer, commit }: MergeCandidate, projectOwner: string | null): boolean {
  if (!header || !outer?.header || header.style === 'trailer') return true;
  const { branchOwner, branch, pr } = outer.header;
  const isFromProjectBranch = projectOwner
    ? branchOwner === null || branchOwner.toLowerCase() === projectOwner.toLowerCase()
    : branchOwner === null || (mergesSharedBranch(outer) && !/^(?:main|master)$/.test(branch ?? ''));
  if (isFromProjectBranch) return header.style === 'squash' || commit.parents.length > 1;
  return header.style === 'merge' && pr >= MIN_PR_FOR_FORK_HEURISTIC && header.pr * 2 >= pr;
}

/** Whether `later` merges the pull request of `first` again, or adds another of its commits to the same branch. */
function isSameChange(first: MergeCandidate, later: MergeCandidate): boolean {
  if (first.header?.style === 'merge')
    return later.header?.style === 'merge' && first.header.branch === later.header.branch;
  const isBothOnTrunk = first.onTrunk && later.onTrunk;
  const hasSameSubject = getCommitSubject(first.commit) === getCommitSubject(later.commit);
  if (first.header?.style !== 'trailer' || later.header?.style !== 'trailer') return isBothOnTrunk && hasSameSubject;
  // A commit by another author at another time has a mistyped trailer.
  const isRelated =
    hasSameSubject ||
    first.commit.authorName === later.commit.authorName ||
    Math.abs(first.commit.committedAt - later.commit.committedAt) <= MAX_LANDING_SECONDS;
  return isRelated && (isBothOnTrunk || first.chainIndex === later.chainIndex);
}

/** Returns the changes, oldest first, with one change per PR number even if it was merged several times. */
export function findChanges(
  candidates: MergeCandidate[],
  projectOwner: string | null,
  reporter: Reporter,
): GitChange[] {
  const changes: GitChange[] = [];
  const byPr = new Map<number, GitChange>();
  /** The latest unnumbered copy of a pull request, by chain index and PR number. */
  const copies = new Map<string, GitChange>();
  const folded = new Set<MergeCandidate>();
  const forkMerges = new Set<MergeCandidate | null>();
  for (const candidate of candidates) {
    if (forkMerges.has(candidate.outer) || !isMergedInProject(candidate, projectOwner)) forkMerges.add(candidate);
  }

  function addCandidate(change: GitChange, { commit, inner, originalPr, onTrunk }: MergeCandidate): void {
    change.mergeCommits.push(commit);
    if (commit !== change.candidate.commit) for (const innerCommit of inner) change.remergedCommits.push(innerCommit);
    if (originalPr !== null && !onTrunk) change.repeatedPrs.push(originalPr);
  }

  function addChange(candidate: MergeCandidate, pr: number | null): GitChange {
    const id = pr === null ? getCommitChangeId(candidate.commit.hash) : String(pr);
    const change: GitChange = { id, pr, candidate, mergeCommits: [], remergedCommits: [], repeatedPrs: [] };
    addCandidate(change, candidate);
    changes.push(change);
    if (pr !== null) byPr.set(pr, change);
    return change;
  }

  function addCopy(candidate: MergeCandidate, pr: number): void {
    const key = `${candidate.chainIndex} ${pr}`;
    const previous = copies.get(key);
    if (previous && isSameChange(previous.candidate, candidate)) {
      addCandidate(previous, candidate);
      return;
    }
    const change = addChange(candidate, null);
    if (candidate.header?.style === 'merge' || candidate.onTrunk) return;
    change.repeatedPrs.push(pr);
    copies.set(key, change);
  }

  function foldIntoOuter(candidate: MergeCandidate): void {
    const { commit, inner, header } = candidate;
    if (header?.style === 'merge') reporter.skip("merges made in contributors' forks", `#${header.pr}`);
    folded.add(candidate);
    let { outer } = candidate;
    while (outer && folded.has(outer)) outer = outer.outer;
    for (const mergedCommit of [commit, ...inner]) outer?.inner.push(mergedCommit);
  }

  for (const candidate of rankCandidates(candidates, forkMerges)) {
    const { header } = candidate;
    if (!header) addChange(candidate, null);
    for (const pr of header ? [header.pr, ...header.alsoMerged] : []) {
      const existing = byPr.get(pr);
      if (existing && isSameChange(existing.candidate, candidate)) addCandidate(existing, candidate);
      else if (candidate.outer && (existing || forkMerges.has(candidate))) foldIntoOuter(candidate);
      else if (existing) addCopy(candidate, pr);
      else addChange(candidate, pr);
    }
  }
  return changes.sort((a, b) => a.candidate.commit.position - b.candidate.commit.position);
}
