import { markup } from '../../site/templates/markup.ts';
import { SEARCH_RESULTS } from '../../site/templates/search-results.ts';
import { addKeyboardNavigation } from './keyboard-navigation.ts';
import { queryElement } from './query-element.ts';
import { createTextQuery, serializeQuery } from '../../search/reader/query.ts';
import { ResultsView } from './results-view.ts';

/** Appends the result list to `dialog`, and searches for any text already in its input. */
export function mountDialogResults(dialog: HTMLDialogElement, searchPageUrl: string): void {
  const { html } =
    markup`<div>${SEARCH_RESULTS}</div><p><a href="${searchPageUrl}">Filter and sort on the search page</a></p>`;
  dialog.insertAdjacentHTML('beforeend', html);

  const input = queryElement(dialog, 'input');
  const view = new ResultsView(dialog);
  view.searcher.preload();
  addKeyboardNavigation(dialog, input);
  const updateResults = (): void => {
    const query = createTextQuery(input.value);
    queryElement(dialog, ':scope > p > a').setAttribute('href', `${searchPageUrl}?${serializeQuery(query).toString()}`);
    queryElement(dialog, ':scope > div').scrollTop = 0;
    void view.showResults(query);
  };
  input.addEventListener('input', updateResults);
  updateResults();
}
