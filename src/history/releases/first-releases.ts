import type { HistoryIndex, LinkedChange, OrderedRelease } from '../history-index.ts';

export interface FirstRelease<C, R> {
  /** The first release of its line that contains the change. */
  release: R;
  /** The backport through which `release` contains the change. */
  via: C | null;
  /** The first release of that line in which the change stays reverted. */
  revertedIn: R | null;
}

/** Returns the first release that contains `change` on each line, newest first. Omits lines that only inherit it. */
export function findFirstReleases<C extends LinkedChange, R extends OrderedRelease>(
  index: HistoryIndex<C, R>,
  change: C,
): FirstRelease<C, R>[] {
  const changeAndBackports = index.getChangeWithBackports(change);
  const spans = [...change.presentIn, ...changeAndBackports.flatMap((merged) => merged.reachableFrom.flat())];
  const firstReleases = new Map<R, FirstRelease<C, R>>();

  for (const start of new Set(spans.map(([first]) => first))) {
    const release = findFirstReleaseFrom(index, start, change);
    if (!release || firstReleases.has(release)) continue;
    const primaryReleases = index.getLine(release)?.primaryReleases ?? [];
    const previousLineRelease =
      primaryReleases[0] === release
        ? (index.getLine(release, -1)?.primaryReleases[0] ?? index.getPredecessor(release.series))
        : undefined;
    const isInherited =
      previousLineRelease &&
      index.has(previousLineRelease.tag, change) &&
      !changeAndBackports.some((merged) => index.isNew(merged, previousLineRelease.tag, release.tag));
    if (isInherited) continue;
    const via = index.reaches(release.tag, change)
      ? undefined
      : changeAndBackports.find((merged) => index.reaches(release.tag, merged) && index.has(release.tag, merged));
    firstReleases.set(release, {
      release,
      via: via ?? null,
      revertedIn: index.findPresenceRange(primaryReleases, change).after ?? null,
    });
  }
  return [...firstReleases.values()].sort(
    (a, b) => index.getReleaseIndex(b.release.tag) - index.getReleaseIndex(a.release.tag),
  );
}

/** Returns the first release that contains `change` on the line of `start`, otherwise on the next line. */
function findFirstReleaseFrom<C extends LinkedChange, R extends OrderedRelease>(
  index: HistoryIndex<C, R>,
  start: string,
  change: C,
): R | undefined {
  let releaseIndex = index.getReleaseIndex(start);
  while (index.releases[releaseIndex]?.marker || index.releases[releaseIndex]?.aliasOf) releaseIndex++;
  const from = index.releases[releaseIndex];
  if (!from) return undefined;
  const findFirstOnLine = (offset: number): R | undefined =>
    index.findPresenceRange(index.getLine(from, offset)?.primaryReleases ?? [], change).first;
  return findFirstOnLine(0) ?? findFirstOnLine(1);
}

/** Returns the lowest of the `primaryReleases` above `tag` in its series that contains all `changes`, on a line that keeps them. */
export function findSmallestUpgrade<C extends LinkedChange, R extends OrderedRelease>(
  index: HistoryIndex<C, R>,
  tag: string,
  changes: Pick<C, 'presentIn'>[],
): R | undefined {
  const [series, releaseIndex] = [index.release(tag)?.series, index.getReleaseIndex(tag)];
  const hasAll = (release?: R): boolean => !!release && changes.every((change) => index.has(release.tag, change));
  return index
    .getSeriesLines(series ?? '')
    .flatMap(({ primaryReleases }) => (hasAll(primaryReleases.at(-1)) ? primaryReleases : []))
    .find((release) => index.getReleaseIndex(release.tag) > releaseIndex && hasAll(release));
}
