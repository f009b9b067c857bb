import base from 'virtual:mergebook/base';
import { formatCount } from '../../model/format.ts';
import { FIRST_PAGE_SIZE } from '../../search/reader/full-text/full-text.ts';
import { withTimeout } from '../../search/reader/fetch-file.ts';
import type { Hit } from '../../search/reader/hit.ts';
import { isFiltered, type Query } from '../../search/reader/query.ts';
import { Searcher, type SearchResult } from '../../search/reader/searcher.ts';
import { toHtml } from '../../site/templates/markup.ts';
import { queryElement } from './query-element.ts';
import { renderResultItem } from './result-item.ts';

const NEXT_PAGE_SIZE = 30;
/** The previous query's results stay, dimmed, for this long, so that the list does not flicker on each keystroke. */
const STALE_RESULTS_DELAY_MS = 200;
const LOADING_STATUS = 'Searching…';

function formatStatus({ hits, message, isIncomplete }: SearchResult, query: Query): string {
  if (isIncomplete) return LOADING_STATUS;
  if (hits.length > 0) return `${formatCount(hits.length, 'result')}. ${message ?? ''}`.trim();
  return message ?? (isFiltered(query) ? 'No results with these filters.' : 'No results. Try fewer or other words.');
}

const isTimeout = (error: unknown): boolean => error instanceof DOMException && error.name === 'TimeoutError';

/** Runs searches and renders their results into the result list under `root`. */
export class ResultsView {
  private cachedSearcher: Searcher | null = null;
  private readonly root: HTMLElement;
  private readonly list: HTMLElement;
  private readonly moreButton: HTMLElement;
  private readonly retryButton: HTMLElement;
  private readonly onResult: (result: SearchResult) => void;
  private query: Query | null = null;
  /** The number of results to show for `query`. */
  private requestedCount = FIRST_PAGE_SIZE;
  /** The HTML of the rendered results. */
  private items: string[] = [];
  /** Whether `items` belong to an earlier query. */
  private isStale = false;
  /** Incremented per search, so that stale responses are discarded. */
  private requestId = 0;

  /** `onResult` is called whenever a complete result has been rendered. */
  constructor(root: HTMLElement, onResult: (result: SearchResult) => void = () => undefined) {
    this.root = root;
    this.onResult = onResult;
    this.list = queryElement(root, 'ol');
    this.moreButton = queryElement(root, '.more');
    this.retryButton = queryElement(root, '.retry');
    this.moreButton.addEventListener('click', () => {
      this.requestedCount = this.items.length + NEXT_PAGE_SIZE;
      void this.runSearch();
    });
    this.retryButton.addEventListener('click', () => void this.runSearch());
  }

  get searcher(): Searcher {
    return (this.cachedSearcher ??= new Searcher(base));
  }

  get visibleCount(): number {
    return this.items.length;
  }

  showResults(query: Query, minCount = 0): Promise<void> {
    this.query = query;
    this.requestedCount = Math.max(minCount, FIRST_PAGE_SIZE);
    this.isStale = true;
    this.list.classList.add('stale');
    this.moreButton.hidden = this.retryButton.hidden = true;
    return this.runSearch();
  }

  /** Reports `error`, and keeps the results of the current query that are already shown. */
  showError(error: unknown): void {
    console.error(error);
    this.cachedSearcher = null;
    if (this.isStale) this.renderList([], []);
    const cause = isTimeout(error) ? ' in time' : '';
    this.setStatus(`The search index could not be loaded${cause}. Check your connection.`, false);
    this.retryButton.hidden = false;
  }

  private async runSearch(isAutomaticRetry = false): Promise<void> {
    const { query } = this;
    if (!query) return;
    const requestId = ++this.requestId;
    const isCurrent = (): boolean => requestId === this.requestId;
    const isEmptyQuery = query.text.trim() === '' && !isFiltered(query);
    queryElement(this.root, '.tips').hidden = !isEmptyQuery;
    if (isEmptyQuery) this.renderList([], []);
    else this.list.ariaBusy = 'true';
    const showLoading = (): void => {
      if (!isCurrent() || isEmptyQuery) return;
      if (this.isStale) this.renderList([], []);
      this.setStatus(LOADING_STATUS, true);
    };
    if (isEmptyQuery) this.setStatus('', false);
    else if (this.items.length === 0) showLoading();
    const timer = setTimeout(showLoading, STALE_RESULTS_DELAY_MS);

    try {
      await withTimeout(this.renderResults(query, isCurrent));
    } catch (error) {
      if (!isCurrent()) return;
      // A search that timed out may still complete, and must then render nothing.
      this.requestId++;
      this.cachedSearcher = null;
      // Retry once with a new `Searcher`: the site may have been redeployed since the manifest was loaded.
      if (isAutomaticRetry || isTimeout(error)) this.showError(error);
      else await this.runSearch(true);
    } finally {
      clearTimeout(timer);
    }
  }

  private async renderResults(query: Query, isCurrent: () => boolean): Promise<void> {
    const { searcher } = this;
    const renderItem = async (hit: Hit): Promise<string> =>
      toHtml(renderResultItem(await searcher.reader.loadDocument(hit.documentId), hit));
    for await (const result of searcher.search(query)) {
      if (!isCurrent()) return;
      // A repeated search must not shorten the list to its exact matches.
      if (result.isIncomplete && !this.isStale && this.items.length > 0) continue;
      const items = await Promise.all(result.hits.slice(0, this.requestedCount).map(renderItem));
      if (!isCurrent()) return;
      const isEmptyQuery = !queryElement(this.root, '.tips').hidden;
      this.renderList(result.hits, items);
      this.setStatus(isEmptyQuery ? '' : formatStatus(result, query), result.isIncomplete);
      if (!result.isIncomplete) this.onResult(result);
    }
  }

  private setStatus(status: string, isBusy: boolean): void {
    queryElement(this.root, '[role=status]').textContent = status;
    this.list.ariaBusy = String(isBusy);
  }

  private renderList(hits: Hit[], items: string[]): void {
    const focusedElement = document.activeElement;
    // Keep the elements of the unchanged prefix, to preserve focus.
    const firstChangedIndex = items.findIndex((item, index) => item !== this.items[index]);
    const startIndex = firstChangedIndex < 0 ? items.length : firstChangedIndex;
    const hadFocus = this.list.contains(focusedElement);
    for (const staleItem of [...this.list.children].slice(startIndex)) staleItem.remove();
    this.list.insertAdjacentHTML('beforeend', items.slice(startIndex).join(''));
    this.list.classList.remove('stale');
    [this.items, this.isStale] = [items, false];
    this.moreButton.hidden = items.length === hits.length;
    this.retryButton.hidden = true;

    // Focus moves from a button, or from a removed result, to the first new result.
    const isButtonFocused = focusedElement === this.moreButton || focusedElement === this.retryButton;
    if (isButtonFocused || (hadFocus && !focusedElement?.isConnected)) {
      const item = this.list.children[startIndex] ?? this.list.firstElementChild;
      (item?.querySelector('a') ?? queryElement(this.root, 'input')).focus();
    }
  }
}
