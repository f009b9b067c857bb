import { UNCATEGORIZED } from '../../history/notes/entries/group-entries.ts';
import type { Project, FacetValue } from '../../model/project.ts';
import type { EntryFacets } from './entry.ts';
import { markup, type Content, type Markup } from './markup.ts';
import { capitalize } from '../../model/format.ts';
import { WIDGET_PLACEHOLDER } from './widget-placeholder.ts';

function renderSelect(
  name: string,
  label: string,
  terms: Pick<FacetValue, 'id' | 'name'>[],
  usedIds: string[],
): Content {
  const ids = new Set(usedIds);
  const options = terms
    .filter(({ id }) => ids.has(id))
    .map((term) => markup`<option value="${term.id}">${term.name}</option>`);
  return markup`<label${ids.size === 0 && markup` hidden`}>${label}<select name="${name}"><option value="">All</option>${options}</select></label>`;
}

/**
 * Filters every `<ul class="entries">` of the page that is not within a `data-unfiltered`. A `<section>` or `<details>`
 * whose entries are all filtered out is hidden unless it is `data-kept`, and a `data-count` in it tells how many are
 * left. `actions` end the bar. `facets` are those of each item.
 */
export function renderFilterBar(
  project: Pick<Project, 'facet' | 'sigs' | 'kinds'>,
  facets: EntryFacets[],
  actions: Content = WIDGET_PLACEHOLDER,
): Markup {
  const getUsedIds = (facet: keyof EntryFacets): string[] => facets.flatMap((values) => values[facet]);
  const kinds = [...project.kinds.filter(({ id }) => id !== UNCATEGORIZED.id), UNCATEGORIZED];
  const areas = [...new Set(getUsedIds('areas'))].sort().map((id) => ({ id, name: id }));
  return markup`
    <noscript><p class="muted">Filters need JavaScript, so any filter in this URL is ignored and every entry is shown.</p></noscript>
    <form class="controls filters needs-script" data-widget="filters" role="search" aria-label="Filter changes" autocomplete="off">
      <label>Text<input type="search" name="q" placeholder="Filter by any words"></label>
      ${renderSelect('sig', capitalize(project.facet.singular), project.sigs, getUsedIds('sigs'))}
      ${renderSelect('kind', 'Kind', kinds, getUsedIds('kinds'))}
      ${renderSelect('area', 'Area', areas, getUsedIds('areas'))}
      <p><output></output> <button type="reset" hidden>Clear filters</button>${actions}</p>
    </form>`;
}
