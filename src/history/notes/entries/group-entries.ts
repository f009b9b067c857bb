import type { FacetValue } from '../../../model/project.ts';
import type { Entry } from './entry.ts';

/** Partitions entries, preserving their order. */
export interface EntryGroups<E> {
  security: E[];
  urgent: E[];
  byKind: { kind: FacetValue; entries: E[] }[];
  /** The entries that are not announced. */
  other: E[];
}

export const UNCATEGORIZED: FacetValue = { id: 'uncategorized', name: 'Uncategorized', description: null };

/** Assigns each entry to the first matching group: other, security, action required, then its first kind in `kinds`. */
export function groupEntries<E extends Entry<unknown>>(entries: E[], kinds: FacetValue[]): EntryGroups<E> {
  const uncategorized = { kind: UNCATEGORIZED, entries: [] as E[] };
  const byKind = kinds.filter(({ id }) => id !== UNCATEGORIZED.id).map((kind) => ({ kind, entries: [] as E[] }));
  const groups: EntryGroups<E> = { security: [], urgent: [], byKind: [], other: [] };
  for (const entry of entries) {
    const { note } = entry;
    if (!entry.isAnnounced) groups.other.push(entry);
    else if (note.security) groups.security.push(entry);
    else if (note.actionRequired) groups.urgent.push(entry);
    else (byKind.find(({ kind }) => note.kinds.includes(kind.id)) ?? uncategorized).entries.push(entry);
  }
  return { ...groups, byKind: [...byKind, uncategorized].filter((group) => group.entries.length > 0) };
}
