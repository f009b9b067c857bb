import type { Change } from '../../model/change.ts';
import type { History } from '../../model/history.ts';
import { UsageError } from '../../model/errors.ts';
import { HistoryIndex } from '../history-index.ts';
import { getNewChanges } from './new-changes.ts';
import { findStatedSeries, resolveVersion, suggestTag } from './resolve-version.ts';
import { formatUnknownTagError } from './tag-lookup.ts';

/** `--to` alone selects one release, `--from` with `--to` an upgrade, and neither the whole history. */
export interface TagRange {
  from?: string;
  to?: string;
}

/** Resolves the bounds of `range` to existing tags with `resolveVersion`. Throws for an unknown tag. */
export function resolveTagRange({ releases }: History, range: TagRange): TagRange {
  const resolved: TagRange = {};
  const series = findStatedSeries([range.from, range.to], releases);
  for (const bound of ['from', 'to'] as const) {
    const input = range[bound];
    if (input === undefined) continue;
    const tag = resolveVersion(input, releases, series);
    if (tag === undefined)
      throw new UsageError(
        `--${bound}: ${formatUnknownTagError(input, releases, () => suggestTag(input, releases, series))}`,
      );
    resolved[bound] = tag;
  }
  return resolved;
}

/** Returns the changes merged in the range, without folding. */
export function getChangesInRange(history: History, { from, to }: TagRange): Change[] {
  if (to === undefined) return history.changes;
  const index = new HistoryIndex(history);
  const release = index.release(to);
  if (from === undefined) return release ? getNewChanges(index, release) : [];
  return history.changes.filter((change) => index.isNew(change, from, to));
}
