import type { Change } from '../../model/change.ts';
import { getReachingRefs, type BranchTip, type Reachability } from '../graph/reachability.ts';
import { createRefRange, intersects, union, type RefSet } from '../graph/ref-set.ts';
import type { Owner } from '../packages/assign-owners.ts';
import { createRecencyTest } from './recency.ts';
import { compareTokens, getNumbers } from './versions.ts';

/** Returns the refs of the default branch, then of each active release branch by descending version. */
function getActiveBranches({ branchTips, trunk }: Reachability): Map<string, RefSet> {
  const isRecent = createRecencyTest(branchTips.map(({ date }) => date));
  const isDefault = ({ refs }: BranchTip): boolean => intersects(refs, trunk);
  const activeTips = branchTips
    .filter((tip) => isDefault(tip) || isRecent(tip.date))
    .sort(
      (a, b) => Number(isDefault(b)) - Number(isDefault(a)) || compareTokens(getNumbers(b.name), getNumbers(a.name)),
    );
  return new Map(
    [...Map.groupBy(activeTips, ({ name }) => name)].map(([name, tips]) => [
      name,
      tips.map(({ refs }) => refs).reduce(union),
    ]),
  );
}

/** Sets `unreleasedOn` on each change, and returns the names of the active branches, the default branch first. */
export function assignUnreleased(
  changes: Change[],
  reachability: Reachability,
  getOwners: (change: Change) => Owner[],
): string[] {
  const branches = [...getActiveBranches(reachability)];
  const allTags = createRefRange(0, reachability.releases.length);
  for (const change of changes) {
    const reach = getReachingRefs(change, reachability);
    const owners = getOwners(change);
    // No release is expected of a retired package, so any tag settles a change that has no other owner.
    const isReleased = owners.every(({ isRetired }) => isRetired)
      ? intersects(reach, allTags)
      : owners.some(({ refs }) => intersects(reach, refs));
    if (!isReleased) change.unreleasedOn = branches.flatMap(([name, refs]) => (intersects(reach, refs) ? name : []));
  }
  return branches.map(([name]) => name);
}
