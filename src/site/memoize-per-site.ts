import type { HistoryIndex } from '../history/history-index.ts';
import type { SiteHistory } from './site.ts';

/** Runs `compute` once for each history. An edit to hand-written content does not invalidate the result. */
export function memoizePerSite<T extends object>(compute: (site: SiteHistory) => T): (site: SiteHistory) => T {
  const results = new WeakMap<HistoryIndex, T>();
  return (site) => results.getOrInsertComputed(site.index, () => compute(site));
}
