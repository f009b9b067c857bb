import type { HistoryIndex, LinkedChange, OrderedRelease } from '../history-index.ts';
import { isWithdrawn } from '../releases/presence-events.ts';
import { getLatestRelease } from '../releases/release-queries.ts';
import { classifyUpgradeChange, type Upgrade } from './plan-upgrade.ts';

export type UpgradeDirection = 'upgrade' | 'downgrade' | 'same' | 'across-series';

export function getUpgradeDirection(
  index: HistoryIndex<LinkedChange, OrderedRelease>,
  from: string,
  to: string,
): UpgradeDirection {
  if (index.getReleaseIndex(from) === index.getReleaseIndex(to)) return 'same';
  const [fromSeries = '', toSeries = ''] = [index.release(from)?.series, index.release(to)?.series];
  if (fromSeries !== toSeries)
    return index.getPredecessor(toSeries)?.series === fromSeries ? 'upgrade' : 'across-series';
  return index.getReleaseIndex(from) < index.getReleaseIndex(to) ? 'upgrade' : 'downgrade';
}

export interface SaferTarget<R> {
  release: R;
  /** The number of fixes lost by upgrading to `release`, excluding intentional reverts. */
  losses: number;
}

/**
 * Returns releases above `to` with fewer losses (a change that was later withdrawn is no loss), ascending: the best of each line, if it improves on the previous
 * result. The last is the lowest release without losses, if one exists.
 */
export function findSaferTargets<C extends LinkedChange, R extends OrderedRelease>(
  index: HistoryIndex<C, R>,
  { from, to, lost, alreadyRunning }: Upgrade<C>,
): SaferTarget<R>[] {
  const series = index.release(to)?.series ?? '';
  // A later line can lack a backport that both `from` and `to` contain.
  const atRisk = [...lost, ...alreadyRunning].filter((change) => !isWithdrawn(index, series, change));
  const countLosses = (tag: string): number =>
    atRisk.filter((change) => classifyUpgradeChange(index, change, from, tag) === 'lost').length;
  const targets: SaferTarget<R>[] = [];
  let minLosses = countLosses(to);
  for (const line of index.getSeriesLines(series)) {
    let best: SaferTarget<R> | undefined;
    for (const release of line.primaryReleases) {
      if (minLosses === 0 || index.getReleaseIndex(release.tag) <= index.getReleaseIndex(to)) continue;
      const losses = countLosses(release.tag);
      if (losses < minLosses) [best, minLosses] = [{ release, losses }, losses];
    }
    if (best) targets.push(best);
  }
  return targets;
}

/** Returns the upgrade from the latest release of the previous line to the latest release of `series`. */
export function getDefaultUpgrade(
  index: HistoryIndex<LinkedChange, OrderedRelease>,
  series: string,
): { from: string; to: string } | null {
  const releases = index.getSeriesLines(series).flatMap((line) => line.releases);
  const to = getLatestRelease(index, series);
  if (!to) return null;
  const from = index.getLine(to, -1)?.primaryReleases.at(-1) ?? index.release(to.since ?? to.previous) ?? releases[0];
  const pair = from && from !== to ? [from, to] : releases.slice(-2);
  return pair[0] && pair[1] ? { from: pair[0].tag, to: pair[1].tag } : null;
}
