import type { HistoryIndex, LinkedChange, OrderedRelease } from '../history-index.ts';

/** Backports are folded into their originals. Every list is in index order. */
export interface Upgrade<C> {
  from: string;
  to: string;
  /** Present in `to` and not in `from`. */
  gained: C[];
  /** New in the history of `to`, but present in `from` as a backport. */
  alreadyRunning: C[];
  /** Present in `from` and not in `to`. */
  lost: C[];
  /** The subset of `lost` that was intentionally reverted. */
  withdrawn: C[];
  /** Made on a release branch with no known original, or with a look-alike in `to`: `to` may contain an equivalent. */
  onlyOnYourLine: C[];
}

/** The name of a change list in `Upgrade`. */
export type UpgradeCategory = Exclude<keyof Upgrade<never>, 'from' | 'to'>;

/** Returns the category of `change` in the upgrade from `from` to `to`, or null if it is not listed. */
export function classifyUpgradeChange<C extends LinkedChange, R extends OrderedRelease>(
  index: HistoryIndex<C, R>,
  change: C,
  from: string,
  to: string,
): UpgradeCategory | null {
  if (change.originals.length > 0) {
    const losesOwnCommits = change.hasOwnCommits && index.has(from, change) && !index.reaches(to, change);
    return losesOwnCommits ? 'onlyOnYourLine' : null;
  }
  const [isInSource, isInTarget] = [index.has(from, change), index.has(to, change)];
  if (!isInSource && !isInTarget) return null;
  const targets = index.getChanges(change.undoes);
  const isRevert = targets.length > 0;

  // Include a revert only if `from` contains its target.
  if (!isInSource) return !isRevert || targets.some((target) => index.has(from, target)) ? 'gained' : null;
  if (isInTarget) {
    const isNew = (subject: C): boolean =>
      index.getChangeWithBackports(subject).some((merged) => index.isNew(merged, from, to));
    return isNew(change) && !(isRevert && targets.every(isNew)) ? 'alreadyRunning' : null;
  }
  if (change.housekeeping) return null;

  const isRevertedInTarget = index
    .getChangeWithBackports(change)
    .some(({ revertedBy }) => index.getChanges(revertedBy).some((revert) => index.has(to, revert)));
  if (isRevert) {
    // A revert is lost only if `to` contains its target and the default branch also has the revert.
    const restoresTarget = targets.some((target) => index.has(to, target));
    return restoresTarget && !change.branchOnly && !isRevertedInTarget ? 'lost' : null;
  }
  if (isRevertedInTarget) return 'withdrawn';
  const hasLookAlike = index
    .getChanges(change.possibleEquivalents)
    .some((other) => index.has(to, other) && !index.has(from, other));
  return change.branchOnly || hasLookAlike ? 'onlyOnYourLine' : 'lost';
}

/**
 * `index` must contain the changes reachable from exactly one of the tags, and their linked backports and reverts.
 * Other changes do not affect the result.
 */
export function planUpgrade<C extends LinkedChange, R extends OrderedRelease>(
  index: HistoryIndex<C, R>,
  from: string,
  to: string,
): Upgrade<C> {
  const upgrade: Upgrade<C> = { from, to, gained: [], alreadyRunning: [], lost: [], withdrawn: [], onlyOnYourLine: [] };
  for (const change of index.changes) {
    const category = classifyUpgradeChange(index, change, from, to);
    if (category !== null) upgrade[category].push(change);
    if (category === 'withdrawn') upgrade.lost.push(change);
  }
  return upgrade;
}
