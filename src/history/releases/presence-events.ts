import type { Change } from '../../model/change.ts';
import type { HistoryIndex, LinkedChange, OrderedRelease } from '../history-index.ts';
import { getLatestRelease } from './release-queries.ts';

/** A release that removes a change, or brings it back on the same line. */
export interface PresenceEvent<C, R> {
  type: 'reverted' | 'restored';
  release: R;
  /** The reverts of the change and of its backports that `release` reaches. Empty for `restored`. */
  reverts: C[];
}

/** Returns the reverts of `change`, of its backports and of its originals. */
export function getReverts<C extends LinkedChange>(index: HistoryIndex<C, OrderedRelease>, change: C): C[] {
  const copies = [...index.getChangeWithBackports(change), ...index.getChanges(change.originals)];
  return index.getChanges([...new Set(copies.flatMap(({ revertedBy }) => revertedBy))]);
}

/** Returns the backports of `change` that are merged and await a release. */
export const getPendingBackports = (index: HistoryIndex, change: Change): Change[] =>
  index.getChanges(change.backports).filter(({ unreleasedOn, reverted }) => unreleasedOn.length > 0 && !reverted);

/** Returns the series that have or had `change`. */
export const getSeriesNames = (
  index: HistoryIndex<LinkedChange, OrderedRelease>,
  change: Pick<LinkedChange, 'presentIn'>,
): Set<string> => new Set(change.presentIn.flatMap(([first]) => index.release(first)?.series ?? []));

/** Returns the events of `change` among the `primaryReleases` of all lines, ascending. */
export function findPresenceEvents<C extends LinkedChange, R extends OrderedRelease>(
  index: HistoryIndex<C, R>,
  change: C,
): PresenceEvent<C, R>[] {
  const allReverts = getReverts(index, change);
  if (allReverts.length === 0) return [];
  const events: PresenceEvent<C, R>[] = [];
  for (const line of [...getSeriesNames(index, change)].flatMap((series) => index.getSeriesLines(series))) {
    let isRevertedOnLine = false;
    for (const [position, release] of line.primaryReleases.entries()) {
      const previousLine = index.getLine(release, -1)?.primaryReleases ?? [];
      const predecessors = position > 0 ? [line.primaryReleases[position - 1]] : [previousLine[0], previousLine.at(-1)];
      const wasPresent = predecessors.some((other) => other && index.has(other.tag, change));
      if (index.has(release.tag, change)) {
        if (isRevertedOnLine) events.push({ type: 'restored', release, reverts: [] });
        isRevertedOnLine = false;
      } else if (wasPresent) {
        const inForce = allReverts.filter((revert) => index.has(release.tag, revert));
        if (inForce.length === 0) continue;
        const reached = inForce.filter((revert) => index.reaches(release.tag, revert));
        events.push({ type: 'reverted', release, reverts: reached.length > 0 ? reached : inForce });
        isRevertedOnLine = position > 0;
      }
    }
  }
  return events;
}

/** Whether the latest release of `series` lacks `change` because it was reverted. */
export function isWithdrawn<C extends LinkedChange>(
  index: HistoryIndex<C, OrderedRelease>,
  series: string,
  change: C,
): boolean {
  const tag = getLatestRelease(index, series)?.tag;
  return (
    tag !== undefined && !index.has(tag, change) && getReverts(index, change).some((revert) => index.has(tag, revert))
  );
}
