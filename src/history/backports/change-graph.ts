import type { Change } from '../../model/change.ts';
import type { Commit } from '../../sources/git/read-commits.ts';
import { listOwnCommits, type GitChange } from '../graph/find-changes.ts';
import type { MergeCandidate } from '../graph/merge-candidates.ts';
import type { Reachability } from '../graph/reachability.ts';
import { isSubset } from '../graph/ref-set.ts';

/** Answers queries about the commits of changes and their location in the commit graph. */
export class ChangeGraph {
  readonly gitChanges: Map<string, GitChange>;
  readonly reachability: Reachability;

  constructor(gitChanges: Map<string, GitChange> | undefined, reachability: Reachability) {
    this.gitChanges = gitChanges ?? new Map<string, GitChange>();
    this.reachability = reachability;
  }

  getCandidate({ id }: Change): MergeCandidate | undefined {
    return this.gitChanges.get(id)?.candidate;
  }

  /** Returns the non-merge commits of a change. */
  getCommits({ id }: Change): Commit[] {
    const gitChange = this.gitChanges.get(id);
    return gitChange ? listOwnCommits(gitChange) : [];
  }

  /** Returns the topological index of the commit that merged `change`. */
  getPosition(change: Change): number {
    return this.getCandidate(change)?.commit.position ?? Infinity;
  }

  /** Returns the absolute difference between the merge times of two changes, in days. */
  getDayDistance(first: Change, second: Change): number {
    const getTime = (change: Change): number => this.getCandidate(change)?.commit.committedAt ?? 0;
    return Math.abs(getTime(first) - getTime(second)) / (24 * 60 * 60);
  }

  /** Whether `change`, or the merge that contains it, is on the default branch. */
  isOnTrunk(change: Change): boolean {
    let candidate = this.getCandidate(change);
    while (candidate?.outer) candidate = candidate.outer;
    return candidate?.onTrunk ?? false;
  }

  isOnReleaseBranch(change: Change): boolean {
    const candidate = this.getCandidate(change);
    return !!candidate && !candidate.onTrunk && !candidate.outer;
  }

  /** Whether `earlier` can be an ancestor of `later`: it is older, and every ref that reaches `later` reaches it. */
  precedes(earlier: Change, later: Change): boolean {
    const [before, after] = [earlier, later].map(({ id }) => this.reachability.occurrences.get(id));
    if (!before || !after) return earlier !== later;
    return after.some((b) => before.some((a) => a.order < b.order && isSubset(b.reach, a.reach)));
  }

  /** Whether `original` is on the default branch or an older change of another one, and on a line without `copy`. */
  canBeOriginalOf(original: Change, copy: Change): boolean {
    const isPreferred = this.isOnTrunk(original) || this.getPosition(original) < this.getPosition(copy);
    return isPreferred && original !== copy && !this.precedes(original, copy) && !this.precedes(copy, original);
  }

  /** Returns the likeliest original of `copy`: on the default branch, then merged before `copy`, then nearest in time. */
  selectOriginal<T extends { owner: Change }>(candidates: T[], copy: Change): T | undefined {
    const isLater = (owner: Change): number => Number(this.getPosition(owner) > this.getPosition(copy));
    return candidates.toSorted(
      ({ owner: a }, { owner: b }) =>
        Number(this.isOnTrunk(b)) - Number(this.isOnTrunk(a)) ||
        isLater(a) - isLater(b) ||
        this.getDayDistance(a, copy) - this.getDayDistance(b, copy),
    )[0];
  }
}
