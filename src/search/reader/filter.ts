import { decodeDeltas, FACETS, type Facet } from '../format.ts';
import type { IndexReader } from './index-reader.ts';
import type { InlineFilters } from './inline-filters.ts';
import type { Query } from './query.ts';

export interface FacetOption {
  value: string;
  name: string;
  /** The number of results of the current query that have `value`, whatever is selected in the option's own facet. */
  count: number;
}

/** One condition that every result must meet. */
export interface Filter {
  /** The facet whose selected options the filter consists of. Null for a flag or an inline filter. */
  facet: Facet | null;
  documentIds: Set<number>;
}

/** Returns the indexed values that the URL parameter `value` may refer to. */
export function getFacetValueAliases(facet: Facet, value: string): string[] {
  if (facet === 'release') return [value, /^v\d/i.test(value) ? value.slice(1) : `v${value}`];
  return [facet === 'author' ? value.replace(/^@/, '') : value];
}

export function loadFilters({ facets, flags }: Query, inline: InlineFilters, reader: IndexReader): Promise<Filter[]> {
  const loadFilter = async (type: Facet | 'flag', values: string[], facet: Facet | null): Promise<Filter> => ({
    facet,
    documentIds: new Set((await Promise.all(values.map((value) => reader.lookUp(type, value)))).flat()),
  });
  return Promise.all([
    ...FACETS.filter((facet) => facets[facet].length > 0).map((facet) =>
      loadFilter(
        facet,
        facets[facet].flatMap((value) => getFacetValueAliases(facet, value)),
        facet,
      ),
    ),
    ...flags.map((flag) => loadFilter('flag', [flag], null)),
    ...(['author', 'sig'] as const)
      .filter((facet) => inline.values[facet].length > 0)
      .map((facet) => loadFilter(facet, inline.values[facet], null)),
  ]);
}

export const passesFilters = (documentId: number, filters: Filter[]): boolean =>
  filters.every(({ documentIds }) => documentIds.has(documentId));

/** Counts the documents of each option that pass `filters`. The options of one facet do not restrict each other. */
export async function countFacetOptions(facet: Facet, filters: Filter[], reader: IndexReader): Promise<FacetOption[]> {
  const otherFilters = filters.filter((filter) => filter.facet !== facet);
  return (await reader.loadFacetOptions(facet)).map(([value, name, deltas]) => ({
    value,
    name,
    count: decodeDeltas(deltas).filter((documentId) => passesFilters(documentId, otherFilters)).length,
  }));
}
