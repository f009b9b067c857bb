import { formatEntryCounts, formatNumber } from '../../model/format.ts';
import { readEntries, showEntries } from '../filters/entry-list.ts';
import { applyFilter, FACETS, type Filter } from '../filters/match.ts';
import { isPaginated, loadAllPages, mergePages, updateTableOfContents } from '../filters/pagination.ts';
import { loadWithRetry } from '../loading/load-with-retry.ts';
import { restorePageState } from '../loading/page-state.ts';

const PARAMETER_NAMES = [...FACETS, 'q'] as const;

function readFilterFromUrl(): Filter {
  const parameters = new URLSearchParams(location.search);
  return Object.fromEntries(PARAMETER_NAMES.map((name) => [name, parameters.get(name) ?? ''])) as Filter;
}

/** Selects `value`, adding an option if necessary, and appends `counts` to the option labels. */
function updateSelect(select: HTMLSelectElement, value: string, counts: Map<string, number> | null): void {
  if (![...select.options].some((option) => option.value === value)) select.add(new Option(value, value));
  select.value = value;
  if (value) select.closest('label')?.removeAttribute('hidden');
  for (const option of [...select.options].slice(1)) {
    const name = (option.dataset['name'] ??= option.text);
    if (counts) option.text = `${name} (${formatNumber(counts.get(option.value) ?? 0)})`;
  }
}

function copyFilterToLinks(): void {
  for (const link of document.querySelectorAll<HTMLAnchorElement>('.pager a, .contents a:not([href^="#"])')) {
    link.search = location.search;
  }
}

/** Mounts the filter bar. The filter state is stored in the URL, so links, reload and history navigation work. */
export default function mountFilters(form: HTMLElement): void {
  const textInput = form.querySelector('input');
  const status = form.querySelector('output');
  const clearButton = form.querySelector('button');
  if (!textInput || !status || !clearButton) return;
  let entries = readEntries();
  // The other pages load when a filter is first set.
  let paginationState: 'idle' | 'loading' | 'loaded' = isPaginated() ? 'idle' : 'loaded';
  let isTyping = false;

  const render = (): void => {
    const filter = readFilterFromUrl();
    const isActive = PARAMETER_NAMES.some((name) => filter[name] !== '');
    if (isActive && paginationState === 'idle') loadOtherPages();
    const { items, counts } = applyFilter(entries, filter);
    showEntries(entries, items);
    if (paginationState === 'loaded') updateTableOfContents();
    else copyFilterToLinks();
    if (textInput.value !== filter.q) textInput.value = filter.q;
    for (const facet of FACETS) {
      const select = form.querySelector<HTMLSelectElement>(`[name="${facet}"]`);
      if (select) updateSelect(select, filter[facet], paginationState === 'loaded' ? counts[facet] : null);
    }
    status.value = isActive
      ? `Showing ${formatNumber(items.size)} of ${formatEntryCounts(entries)}${paginationState === 'loaded' ? '' : ' on this page'}.`
      : '';
    clearButton.hidden = !isActive;
  };

  const loadOtherPages = (): void => {
    paginationState = 'loading';
    loadWithRetry({
      container: form,
      subject: 'the other pages',
      load: loadAllPages,
      render(pages): void {
        mergePages(pages);
        paginationState = 'loaded';
        entries = readEntries();
        render();
        restorePageState();
      },
      getFocusTarget: () => textInput,
    });
  };

  const updateFilter = (values: Partial<Filter>): void => {
    const url = new URL(location.href);
    for (const [name, value] of Object.entries(values)) {
      if (value) url.searchParams.set(name, value);
      else url.searchParams.delete(name);
    }
    // Consecutive keystrokes share one history entry.
    const isTextChange = Object.keys(values).join() === 'q';
    history[isTextChange && isTyping ? 'replaceState' : 'pushState'](null, '', url);
    isTyping = isTextChange;
    render();
  };

  form.addEventListener('input', ({ target }) => {
    const { name, value } = target as HTMLInputElement | HTMLSelectElement;
    updateFilter({ [name]: value });
  });
  form.addEventListener('submit', (event) => event.preventDefault());
  form.addEventListener('reset', (event) => {
    event.preventDefault();
    updateFilter({ q: '', sig: '', kind: '', area: '' });
    textInput.focus();
  });
  addEventListener('popstate', function handlePopState() {
    isTyping = false;
    if (form.isConnected) render();
    else removeEventListener('popstate', handlePopState);
  });
  render();
  restorePageState();
}
