import type { Advisory } from '../../../model/advisory.ts';
import type { Change } from '../../../model/change.ts';
import type { Release } from '../../../model/release.ts';
import type { HistoryIndex } from '../../history-index.ts';
import { findFirstReleases } from '../../releases/first-releases.ts';

/** Returns the release that stands for `tag` on its line: the final that covers it, if it is a prerelease. */
function findPrimaryRelease(index: HistoryIndex, tag: string): Release | undefined {
  const release = index.release(tag);
  const primaryReleases = (release && index.getLine(release)?.primaryReleases) ?? [];
  return primaryReleases[index.countBefore(primaryReleases, tag)];
}

/**
 * Returns the first fix on each line, and the later ones. The evidence is the first releases of `changes`, the tags
 * whose sections announce a fix, and `fixedTags`, which a source states and which therefore decide on their lines.
 */
export function findFixedReleases(
  index: HistoryIndex,
  { changes, announcedTags, fixedTags }: { changes: Change[]; announcedTags: string[]; fixedTags: string[] },
): Pick<Advisory, 'fixedIn' | 'laterFixes'> {
  const getPrimaryReleases = (tags: string[]): Release[] => tags.flatMap((tag) => findPrimaryRelease(index, tag) ?? []);
  const stated = new Set(getPrimaryReleases(fixedTags));
  const firstReleases = changes.flatMap((change) =>
    findFirstReleases(index, change).flatMap(({ release, revertedIn }) =>
      revertedIn || release.aliasOf ? [] : release,
    ),
  );
  const candidates = [...new Set([...stated, ...getPrimaryReleases(announcedTags), ...firstReleases])].sort(
    (a, b) => index.getReleaseIndex(a.tag) - index.getReleaseIndex(b.tag),
  );

  /** Whether the line of `release` had a fix from its start, because an earlier line's first release had one. */
  function inheritsFix(release: Release): boolean {
    const previousLineStart = index.getLine(release, -1)?.primaryReleases[0];
    return previousLineStart !== undefined && changes.some((change) => index.has(previousLineStart.tag, change));
  }

  const result = { fixedIn: [] as string[], laterFixes: [] as string[] };
  for (const releases of Map.groupBy(candidates, ({ line }) => line).values()) {
    const firstStated = releases.find((release) => stated.has(release));
    const [first, ...later] = firstStated ? releases.slice(releases.indexOf(firstStated)) : releases;
    if (first) result[!firstStated && inheritsFix(first) ? 'laterFixes' : 'fixedIn'].push(first.tag);
    for (const { tag } of later) result.laterFixes.push(tag);
  }
  return result;
}
