import type { Change, ReleaseSpan } from '../../model/change.ts';
import type { Release } from '../../model/release.ts';
import type { HistoryIndex } from '../history-index.ts';
import { isTaggedBefore } from './assign-since.ts';

/** Returns the releases in `spans` for which a merge with those spans is new. */
function findAnnouncingReleases(index: HistoryIndex, spans: ReleaseSpan[]): Release[] {
  const announcing: Release[] = [];
  let earliestFinal: Release | undefined;
  for (const [first, end] of spans) {
    for (const release of index.releases.slice(index.getReleaseIndex(first), index.getReleaseIndex(end))) {
      if (release.aliasOf !== null) continue;
      if (earliestFinal?.series !== release.series) earliestFinal = undefined;
      if (earliestFinal && isTaggedBefore(earliestFinal, release)) continue;
      if (release.since === null || !index.isWithin(release.since, spans)) announcing.push(release);
      if (!release.prerelease) earliestFinal = release;
    }
  }
  return announcing;
}

function groupByAnnouncingRelease(index: HistoryIndex): Map<Release, Change[]> {
  const releasesBySpans = new Map<string, Release[]>();
  const changesByRelease = new Map<Release, Change[]>();
  for (const change of index.changes) {
    for (const spans of change.reachableFrom) {
      for (const release of releasesBySpans.getOrInsertComputed(String(spans), () =>
        findAnnouncingReleases(index, spans),
      )) {
        const changes = changesByRelease.getOrInsert(release, []);
        if (changes.at(-1) !== change) changes.push(change);
      }
    }
  }
  for (const [release, changes] of changesByRelease) {
    // With `oldestRelease`, `since` can be missing from the index, and so from every span.
    if (release.since === null || index.release(release.since)) continue;
    const ids = new Set(release.changes);
    changesByRelease.set(
      release,
      changes.filter(({ id }) => ids.has(id)),
    );
  }
  return changesByRelease;
}

const cache = new WeakMap<HistoryIndex, Map<Release, Change[]>>();

/**
 * Returns the changes of the release's package that its tag reaches, and that neither `since` nor a lower final release
 * that existed then reaches. Oldest first, not folded. Empty for an alias.
 */
export const getNewChanges = (index: HistoryIndex, release: Release): Change[] =>
  cache.getOrInsertComputed(index, groupByAnnouncingRelease).get(release) ?? [];
