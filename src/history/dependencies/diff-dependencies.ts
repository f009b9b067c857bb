import { ECOSYSTEMS, type DependencyChange, type DependencySet } from '../../model/dependency.ts';
import type { History } from '../../model/history.ts';
import type { Release } from '../../model/release.ts';
import { compareText } from '../releases/versions.ts';
import { isDowngrade } from './is-downgrade.ts';

/** Returns the changes by ecosystem, then by name. An ecosystem that is unknown on either side has none. */
export function diffDependencies(
  before: DependencySet | null | undefined,
  after: DependencySet | null | undefined,
): DependencyChange[] {
  if (before === after) return [];
  return ECOSYSTEMS.flatMap((ecosystem) => {
    if (!before?.[ecosystem] || !after?.[ecosystem]) return [];
    const [oldVersions, newVersions] = [new Map(before[ecosystem]), new Map(after[ecosystem])];
    const changes: DependencyChange[] = [];
    for (const name of new Set([...oldVersions.keys(), ...newVersions.keys()])) {
      const [from, to] = [oldVersions.get(name), newVersions.get(name)];
      // Null is the repository's own code, whose changes are in the history.
      if (from === to || from === null || to === null) continue;
      const downgraded = from !== undefined && to !== undefined && isDowngrade(from, to);
      changes.push({ name, from: from ?? null, to: to ?? null, ecosystem, downgraded });
    }
    return changes.sort((a, b) => compareText(a.name, b.name));
  });
}

/** Returns the net change between the tags `from` and `to`. */
export function getDependencyChanges(
  { dependencies }: Pick<History, 'dependencies'>,
  from: string | null,
  to: string,
): DependencyChange[] {
  const getSet = (tag: string): DependencySet | undefined => dependencies?.sets[dependencies.setIndexes[tag] ?? -1];
  return from === null ? [] : diffDependencies(getSet(from), getSet(to));
}

/** Returns the changes that `release` announces, which count from `since` as its notes do. */
export const getReleaseDependencyChanges = (
  history: Pick<History, 'dependencies'>,
  { since, tag }: Pick<Release, 'since' | 'tag'>,
): DependencyChange[] => getDependencyChanges(history, since, tag);

export interface DependencyGroup {
  label: 'Downgraded' | 'Added' | 'Changed' | 'Removed';
  changes: DependencyChange[];
}

function getGroupLabel({ from, to, downgraded }: DependencyChange): DependencyGroup['label'] {
  if (downgraded) return 'Downgraded';
  if (from === null) return 'Added';
  return to === null ? 'Removed' : 'Changed';
}

/** Returns the non-empty groups in display order. */
export function groupDependencyChanges(changes: DependencyChange[]): DependencyGroup[] {
  return (['Downgraded', 'Added', 'Changed', 'Removed'] as const)
    .map((label) => ({ label, changes: changes.filter((change) => getGroupLabel(change) === label) }))
    .filter((group) => group.changes.length > 0);
}
