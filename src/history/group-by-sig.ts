import type { Change } from '../model/change.ts';

/** Groups `items` under each SIG of their change, preserving order. */
export function groupBySig<T>(items: T[], getChange: (item: T) => Pick<Change, 'sigs'>): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    for (const sig of getChange(item).sigs) groups.getOrInsert(sig, []).push(item);
  }
  return groups;
}
