import { UNCATEGORIZED } from '../../history/notes/entries/group-entries.ts';
import { compareText } from '../../history/releases/versions.ts';
import { documentationSchema } from '../../model/change.ts';
import type { History } from '../../model/history.ts';
import { encodeDeltas, normalizeKeyValue, UNRELEASED, type Facet, type StoredFacetOption } from '../format.ts';
import type { InvertedIndex } from './inverted-index.ts';

/** Returns the options of `facet`: releases newest first, SIGs and kinds in site order, others by descending count. */
export function getFacetOptions(
  facet: Facet,
  { project, releases }: History,
  keys: InvertedIndex,
): StoredFacetOption[] {
  const toFacetOptions = (facetValues: { id: string; name?: string }[]): StoredFacetOption[] =>
    [...new Map(facetValues.map((facetValue) => [normalizeKeyValue(facetValue.id), facetValue])).values()]
      .map(({ id, name = id }): StoredFacetOption => [id, name, encodeDeltas(keys.getDocumentIds(facet, id))])
      .filter(([, , deltas]) => deltas.length > 0);
  if (facet === 'sig') return toFacetOptions(project.sigs);
  if (facet === 'kind') return toFacetOptions([...project.kinds, UNCATEGORIZED]);
  if (facet === 'release') {
    const tags = releases.filter(({ marker }) => !marker).map(({ tag }) => ({ id: tag }));
    return toFacetOptions([{ id: UNRELEASED, name: 'Unreleased' }, ...tags.reverse()]);
  }
  if (facet === 'documentation') return toFacetOptions(documentationSchema.shape.type.options.map((id) => ({ id })));
  return toFacetOptions([...keys.spellings[facet]].map((id) => ({ id }))).sort(
    ([, nameA, deltasA], [, nameB, deltasB]) => deltasB.length - deltasA.length || compareText(nameA, nameB),
  );
}
