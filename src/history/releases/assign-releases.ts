import type { Change } from '../../model/change.ts';
import type { Release } from '../../model/release.ts';
import type { Reachability } from '../graph/reachability.ts';
import { getRefRanges, type RefSet } from '../graph/ref-set.ts';

const NO_PREVIOUS = -1;

/** Adds to each release the changes that are reachable from its tag and not from `previous`. */
export function assignChangesToReleases(changes: Change[], { releases, occurrences }: Reachability): void {
  const refByTag = new Map(releases.map(({ tag }, ref) => [tag, ref]));
  const previousRefs = releases.map(({ previous }) => refByTag.get(previous ?? '') ?? NO_PREVIOUS);
  const findIntroducingReleases = (set: RefSet): Release[] => {
    const isInSet = new Uint8Array(releases.length);
    for (const { start, end } of getRefRanges(set)) isInSet.fill(1, start, end);
    return releases.filter((_, ref) => isInSet[ref] && !isInSet[previousRefs[ref] ?? NO_PREVIOUS]);
  };
  // There are about as many distinct sets as tags, and many changes share each.
  const releasesBySet = new Map<RefSet, Release[]>();
  const nonHousekeepingReleases = new Set<Release>();
  for (const change of changes) {
    for (const { reach } of occurrences.get(change.id) ?? [])
      for (const release of releasesBySet.getOrInsertComputed(reach, findIntroducingReleases)) {
        if (release.changes.at(-1) !== change.id) release.changes.push(change.id);
        if (!change.housekeeping) nonHousekeepingReleases.add(release);
      }
  }
  for (const release of releases) release.marker = release.prerelease && !nonHousekeepingReleases.has(release);
}
