import type { Change } from '../../model/change.ts';
import type { ChangeLinks } from './link-changes.ts';
import type { MergeOccurrence } from '../graph/reachability.ts';
import { NO_REFS, union, difference, type RefSet } from '../graph/ref-set.ts';

/** Returns, per change, the refs from which it or a backport is reachable and not reverted. */
export function computePresence(
  changes: Change[],
  occurrences: Map<string, MergeOccurrence[]>,
  links: Map<Change, ChangeLinks>,
): Map<Change, RefSet> {
  const presence = new Map<Change, RefSet>();
  const newestFirst = changes
    .flatMap((merged) => (occurrences.get(merged.id) ?? []).map((occurrence) => ({ merged, occurrence })))
    .sort((a, b) => b.occurrence.order - a.occurrence.order);

  // In newest-first order, `presence` holds only later merges, and only those can revert the current one.
  for (const { merged, occurrence } of newestFirst) {
    const originals = links.get(merged)?.originals ?? [];
    for (const change of originals.length > 0 ? originals : [merged]) {
      let reach = occurrence.reach;
      for (const target of [change, merged]) {
        for (const revert of links.get(target)?.reverts ?? [])
          reach = difference(reach, presence.get(revert) ?? NO_REFS);
      }
      for (const present of [change, merged]) presence.set(present, union(presence.get(present) ?? NO_REFS, reach));
    }
  }
  return presence;
}
