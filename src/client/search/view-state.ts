/** What back, forward and reload restore besides the query, which is in the URL. */
export interface ViewState {
  visibleCount: number;
  scrollY: number;
  /** The `data-facet` values of the expanded pickers, and '' if the filter panel itself is expanded. */
  openFacets: string[];
}

/** Browsers limit the rate of `replaceState` calls. */
const SAVE_DELAY_MS = 100;

export const readViewState = (): ViewState | null => history.state as ViewState | null;

/** Keeps the state of `page` in the current history entry. `getVisibleCount` returns null while results are loading. */
export function trackViewState(page: HTMLElement, getVisibleCount: () => number | null): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const saveState = (): void => {
    clearTimeout(timer);
    const visibleCount = getVisibleCount();
    if (visibleCount === null) return;
    const openFacets = [...page.querySelectorAll<HTMLElement>('details[open]')].map(
      ({ dataset }) => dataset['facet'] ?? '',
    );
    history.replaceState({ visibleCount, scrollY, openFacets } satisfies ViewState, '');
  };
  const scheduleSave = (): void => {
    clearTimeout(timer);
    timer = setTimeout(saveState, SAVE_DELAY_MS);
  };
  // The browser would restore the scroll position before the results exist.
  history.scrollRestoration = 'manual';
  addEventListener('scroll', scheduleSave);
  page.addEventListener('toggle', scheduleSave, { capture: true });
  addEventListener('click', saveState, { capture: true });
  addEventListener('beforeunload', saveState);
  return scheduleSave;
}
