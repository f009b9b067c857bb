import type { Release } from '../../model/release.ts';
import type { Reachability } from '../graph/reachability.ts';
import { createRefRange, intersects } from '../graph/ref-set.ts';
import type { LocatedPackage } from '../packages/find-packages.ts';
import { compareTokens, parseVersion } from './versions.ts';

/** Whether `other` was tagged no later than `release`. True if a date is unknown. */
export const isTaggedBefore = (other: Pick<Release, 'date'>, release: Pick<Release, 'date'>): boolean =>
  other.date === null || release.date === null || other.date <= release.date;

const isLowerVersion = (a: Release, b: Release): boolean =>
  compareTokens(parseVersion(a.tag)?.numbers ?? [], parseVersion(b.tag)?.numbers ?? []) < 0;

/** Sets `since` on each release. Requires `changes`, `marker` and `aliasOf`. */
export function assignSince({ releases, occurrences }: Reachability, packages: LocatedPackage[]): void {
  const formerSeries = new Set(packages.flatMap(({ isFormerMain, series }) => (isFormerMain ? series : [])));
  const formerMainReleases = releases.filter(({ series, aliasOf }) => formerSeries.has(series) && aliasOf === null);
  const refByTag = new Map(releases.map(({ tag }, ref) => [tag, ref]));

  for (const [ref, release] of releases.entries()) {
    // A tag that was added to an ancestor afterwards has a later date, but its release existed.
    const isAncestor = ({ changes, aliasOf }: Release): boolean =>
      aliasOf === null &&
      (occurrences.get(changes.at(-1) ?? '') ?? []).some(({ reach }) => intersects(reach, createRefRange(ref)));
    const isEligible = (candidate: Release): boolean =>
      !candidate.marker &&
      candidate.aliasOf !== release.tag &&
      (release.prerelease || !candidate.prerelease) &&
      (isTaggedBefore(candidate, release) || isAncestor(candidate));

    for (let candidateRef = refByTag.get(release.previous ?? '') ?? -1; ; candidateRef--) {
      const candidate = releases[candidateRef];
      if (candidate?.series !== release.series) break;
      if (!isEligible(candidate)) continue;
      release.since = release.aliasOf === null ? (candidate.aliasOf ?? candidate.tag) : candidate.tag;
      break;
    }
    // The main package continues from the tags with its former prefix.
    if (release.series === packages[0]?.series)
      release.since ??=
        formerMainReleases.findLast((other) => isLowerVersion(other, release) && isEligible(other))?.tag ?? null;
  }
}
