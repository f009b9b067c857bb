import type { Change, ReleaseSpan } from '../../model/change.ts';
import type { Release } from '../../model/release.ts';
import type { ChangeLinks } from '../backports/link-changes.ts';
import { getReachingRefs, type Reachability } from '../graph/reachability.ts';
import { intersection, NO_REFS, intersects, getRefRanges, type RefSet } from '../graph/ref-set.ts';
import type { Owner } from '../packages/assign-owners.ts';

export interface SpanInput {
  presence: Map<Change, RefSet>;
  links: Map<Change, ChangeLinks>;
  getOwners: (change: Change) => Owner[];
}

/** Creates a function that converts a `RefSet` to spans of `visibleReleases`, within the series of `owners` only. */
function createSpanBuilder(
  releases: Release[],
  visibleReleases: Release[],
): (set: RefSet, owners: Owner[]) => ReleaseSpan[] {
  let visibleCount = 0;
  const visibleIndexes = releases.map((release) =>
    release === visibleReleases[visibleCount] ? visibleCount++ : visibleCount,
  );
  const getFirstVisibleTag = (ref: number): string | null =>
    visibleReleases[visibleIndexes[ref] ?? visibleReleases.length]?.tag ?? null;

  function computeSpans(set: RefSet, { start: offset, end: limit }: Owner): ReleaseSpan[] {
    const seriesRefs = { bits: BigInt.asUintN(limit - offset, set.bits >> BigInt(offset)) };
    return getRefRanges(seriesRefs)
      .map(({ start, end }) => [getFirstVisibleTag(offset + start), getFirstVisibleTag(offset + end)] as const)
      .flatMap(([first, after]): ReleaseSpan[] => (first === null || first === after ? [] : [[first, after]]));
  }

  // There are about as many distinct sets as tags, and many changes share each.
  const cache = new Map<RefSet, Map<Owner, ReleaseSpan[]>>();
  return (set, owners) => {
    const byOwner = cache.getOrInsertComputed(set, () => new Map());
    const spanLists = owners.map((owner) => byOwner.getOrInsertComputed(owner, () => computeSpans(set, owner)));
    return spanLists.length === 1 ? (spanLists[0] ?? []) : spanLists.flat();
  };
}

/** Sets `placed`, `reachableFrom`, `presentIn`, `reverted` and `branchOnly` on each change. */
export function assignSpans(
  changes: Change[],
  visibleReleases: Release[],
  reachability: Reachability,
  { presence, links, getOwners }: SpanInput,
): void {
  const { releases, occurrences, trunk, branches } = reachability;
  const getSpans = createSpanBuilder(
    releases,
    visibleReleases.filter(({ aliasOf }) => aliasOf === null),
  );

  for (const change of changes) {
    const [changeOccurrences, present = NO_REFS] = [occurrences.get(change.id), presence.get(change)];
    if (!changeOccurrences) continue;
    const [reach, owners] = [getReachingRefs(change, reachability), getOwners(change)];
    change.placed = true;
    change.reachableFrom = changeOccurrences.map((occurrence) => getSpans(occurrence.reach, owners));
    change.presentIn = getSpans(present, owners);
    change.reverted =
      present !== reach && !intersects(present, intersects(reach, branches) ? intersection(reach, branches) : reach);
    change.branchOnly = ![change, ...(links.get(change)?.backports ?? [])].some((changeOrBackport) =>
      intersects(getReachingRefs(changeOrBackport, reachability), trunk),
    );
  }
}
