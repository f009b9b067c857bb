import { FLAGS, type Facet } from '../../search/format.ts';
import { capitalize } from '../../model/format.ts';
import { addKeyboardNavigation } from '../search/keyboard-navigation.ts';
import { FacetPicker } from '../search/facet-picker.ts';
import { queryElement } from '../search/query-element.ts';
import { parseQuery, createTextQuery, serializeQuery, type Query } from '../../search/reader/query.ts';
import type { SearchResult } from '../../search/reader/searcher.ts';
import { ResultsView } from '../search/results-view.ts';
import { readViewState, trackViewState } from '../search/view-state.ts';

// Re-exported so that the dialog and the search page share one chunk.
export { mountDialogResults } from '../search/dialog-results.ts';

const readQueryFromUrl = (): Query => parseQuery(new URLSearchParams(location.search));

/** Mounts the search page. The query is stored in the URL, so links, reload and history navigation work. */
export default function mountSearch(page: HTMLElement): void {
  const [input, orderSelect, clearButton] = [
    queryElement(page, 'input'),
    queryElement(page, 'select'),
    queryElement(page, '.clear'),
  ];
  const getFlagCheckbox = (flag: string): HTMLInputElement =>
    queryElement(queryElement(page, `[data-flag=${flag}]`), 'input');
  const view = new ResultsView(page, (result) => void showResultState(result));
  const pickers = new Map<Facet, FacetPicker>();
  let query = readQueryFromUrl();
  let isTyping = false;
  /** Null while a search is running. */
  let currentResult: SearchResult | null = null;
  /** The scroll position to restore once the results are rendered. */
  let pendingScrollY: number | null = null;
  const saveViewState = trackViewState(page, () =>
    currentResult && pendingScrollY === null ? view.visibleCount : null,
  );

  const renderFilters = (): void => {
    orderSelect.value = query.order;
    for (const flag of FLAGS) getFlagCheckbox(flag).checked = query.flags.includes(flag);
    for (const [facet, picker] of pickers) picker.setSelection(query.facets[facet]);
    const activeCount = Object.values(query.facets).flat().length + query.flags.length;
    queryElement(page, 'summary b').textContent = activeCount > 0 ? `(${activeCount})` : '';
    clearButton.hidden = activeCount === 0;
  };

  const addPickers = async (): Promise<void> => {
    for (const { facet, label } of (await view.searcher.reader.manifest).facets) {
      if (pickers.has(facet)) continue;
      const picker = new FacetPicker(facet, capitalize(label), (values) =>
        updateQuery({ facets: { ...query.facets, [facet]: values } }),
      );
      picker.element.open = readViewState()?.openFacets.includes(facet) ?? false;
      pickers.set(facet, picker);
      clearButton.before(picker.element);
    }
    renderFilters();
  };

  /** Updates the filter counts for `result`, and then restores the scroll position, which their height affects. */
  const showResultState = async (result: SearchResult): Promise<void> => {
    currentResult = result;
    await addPickers();
    if (currentResult !== result) return;
    const countOptions = (facet: Facet): ReturnType<SearchResult['countOptions']> =>
      result.countOptions(facet).catch((error: unknown) => {
        if (currentResult === result) view.showError(error);
        throw error;
      });
    await Promise.all([...pickers].map(([facet, picker]) => picker.setOptionLoader(() => countOptions(facet))));
    if (currentResult !== result) return;
    if (pendingScrollY !== null) scrollTo({ top: pendingScrollY, behavior: 'instant' });
    pendingScrollY = null;
    saveViewState();
  };

  const render = (minCount?: number): void => {
    currentResult = null;
    for (const picker of pickers.values()) void picker.setOptionLoader(null);
    void view.showResults(query, minCount);
    renderFilters();
    // The results view already reports a failure to load the manifest.
    addPickers().catch(() => undefined);
  };

  const updateQuery = (patch: Partial<Query>): void => {
    query = { ...query, ...patch };
    pendingScrollY = null;
    render();
    const parameters = serializeQuery(query).toString();
    // Consecutive keystrokes share one history entry.
    const isTextChange = 'text' in patch;
    history[isTextChange && isTyping ? 'replaceState' : 'pushState'](null, '', parameters ? `?${parameters}` : './');
    isTyping = isTextChange;
  };

  const restoreFromUrl = (): void => {
    query = readQueryFromUrl();
    isTyping = false;
    input.value = query.text;
    pendingScrollY = readViewState()?.scrollY ?? null;
    render(readViewState()?.visibleCount);
  };

  addKeyboardNavigation(page, input);
  input.addEventListener('input', () => updateQuery({ text: input.value }));
  orderSelect.addEventListener('input', () => updateQuery({ order: orderSelect.value as Query['order'] }));
  for (const flag of FLAGS) {
    getFlagCheckbox(flag).addEventListener('input', () =>
      updateQuery({ flags: FLAGS.filter((candidate) => getFlagCheckbox(candidate).checked) }),
    );
  }
  clearButton.addEventListener('click', () => {
    const { facets, flags } = createTextQuery('');
    updateQuery({ facets, flags });
    orderSelect.focus();
  });
  queryElement(page, 'form').addEventListener('submit', (event) => {
    event.preventDefault();
    isTyping = false;
  });
  addEventListener('popstate', restoreFromUrl);

  queryElement(page, 'details').open =
    readViewState()?.openFacets.includes('') ?? matchMedia('(width > 48rem)').matches;
  restoreFromUrl();
  if (location.search === '') view.searcher.preload();
  // A search form of this site, such as the dialog's, hands its focus over to this page's input.
  const isSubmitted = !readViewState() && query.text !== '' && document.referrer.startsWith(location.origin);
  if (location.search === '' || isSubmitted) input.focus({ preventScroll: true });
}
