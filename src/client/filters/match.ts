/** The names of the URL parameters and form controls. */
export const FACETS = ['sig', 'kind', 'area'] as const;
export type Facet = (typeof FACETS)[number];

/** An empty value matches every item. */
export type Filter = Record<Facet | 'q', string>;

export type Filterable = Record<Facet, string[]> & { text: string };

/** Lowercases `text` and strips diacritics. */
export const normalizeText = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

export interface Matches<T> {
  items: Set<T>;
  /** For each facet value, the number of items that match it together with the other active filters. */
  counts: Record<Facet, Map<string, number>>;
}

/** An item matches if it passes every facet and contains every word of `filter.q`. `item.text` must be normalized. */
export function applyFilter<T extends Filterable>(items: T[], filter: Filter): Matches<T> {
  const words = normalizeText(filter.q).split(/\s+/);
  const matches: Matches<T> = { items: new Set(), counts: { sig: new Map(), kind: new Map(), area: new Map() } };
  for (const item of items) {
    if (!words.every((word) => item.text.includes(word))) continue;
    const failedFacets = FACETS.filter((facet) => filter[facet] !== '' && !item[facet].includes(filter[facet]));
    if (failedFacets.length === 0) matches.items.add(item);
    for (const facet of FACETS.filter((candidate) => failedFacets.every((other) => other === candidate))) {
      const counts = matches.counts[facet];
      for (const value of item[facet]) counts.set(value, (counts.get(value) ?? 0) + 1);
    }
  }
  return matches;
}
