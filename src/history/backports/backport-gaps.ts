import type { Change } from '../../model/change.ts';
import type { Release } from '../../model/release.ts';
import type { HistoryIndex } from '../history-index.ts';
import { getPendingBackports, getSeriesNames, isWithdrawn } from '../releases/presence-events.ts';
import { createRecencyTest } from '../releases/recency.ts';
import { classifyUpgradeChange } from '../upgrade/plan-upgrade.ts';

/** A fix that was backported to an older line and is missing from the latest release of a newer line. */
export interface BackportGap {
  change: Change;
  /** The first release with the fix on each backported line. Ascending, like `lacking`. */
  pickedTo: Release[];
  /** The latest release of each newer line that lacks the fix. */
  lacking: Release[];
  /** Unreleased backports, which may close the gap. */
  pending: Change[];
}

/** Returns the gaps, newest first. Ignores inactive lines, lines without a final release, and withdrawn changes. */
export function findBackportGaps(index: HistoryIndex): BackportGap[] {
  const latestReleases = index.lines
    .flatMap(({ primaryReleases }) => primaryReleases.slice(-1))
    .filter(({ prerelease }) => !prerelease);
  const isRecent = createRecencyTest(latestReleases.map(({ date }) => date));
  const tipsBySeries = Map.groupBy(latestReleases, ({ series }) => series);
  return index.changes.toReversed().flatMap((change) => {
    if (change.backports.length === 0) return [];
    const pending = getPendingBackports(index, change);
    const gap: BackportGap = { change, pickedTo: [], lacking: [], pending };
    for (const series of getSeriesNames(index, change)) {
      if (isWithdrawn(index, series, change)) continue;
      const tips = tipsBySeries.get(series) ?? [];
      const picked = tips.filter(({ tag }) => index.has(tag, change) && !index.reaches(tag, change));
      const [oldest] = picked;
      if (!oldest) continue;
      const newer = tips.slice(tips.indexOf(oldest) + 1).filter(({ date }) => isRecent(date));
      gap.lacking.push(...newer.filter(({ tag }) => classifyUpgradeChange(index, change, oldest.tag, tag) === 'lost'));
      for (const tip of picked)
        gap.pickedTo.push(index.findPresenceRange(index.getLine(tip)?.primaryReleases ?? [], change).first ?? tip);
    }
    return gap.lacking.length > 0 ? [gap] : [];
  });
}

/** Returns the gaps that have `release` in `pickedTo` or `lacking`. */
export const filterGapsByRelease = (gaps: BackportGap[], release: Release): BackportGap[] =>
  gaps.filter(({ pickedTo, lacking }) => pickedTo.includes(release) || lacking.includes(release));
