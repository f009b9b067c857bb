import { formatNumber } from '../../model/format.ts';
import { normalizeKeyValue, type Facet } from '../../search/format.ts';
import { getFacetValueAliases, type FacetOption } from '../../search/reader/filter.ts';
import { markup, toHtml } from '../../site/templates/markup.ts';
import { queryElement } from './query-element.ts';

/** Further options are reachable through the text filter. */
const MAX_VISIBLE_OPTIONS = 50;
const MAX_OPTIONS_WITHOUT_FILTER = 12;

type OptionLoader = () => Promise<FacetOption[]>;

/** A collapsible checkbox list for one facet. Its options are loaded and counted only while it is expanded. */
export class FacetPicker {
  readonly element = document.createElement('details');
  private readonly facet: Facet;
  private options: FacetOption[] | null = null;
  /** Counts the options for the current result. Null while a search is running. */
  private loadOptions: OptionLoader | null = null;
  private selectedValues: string[] = [];

  constructor(facet: Facet, label: string, onChange: (values: string[]) => void) {
    const { element } = this;
    this.facet = facet;
    element.dataset['facet'] = facet;
    element.innerHTML = markup`
      <summary>${label} <b></b></summary>
      <input type="search" aria-label="Narrow the ${label} list" placeholder="Type to narrow" hidden>
      <div role="group" aria-label="${label}" aria-busy="true"><small>Loading…</small></div>`.html;
    element.addEventListener('toggle', () => void this.updateOptions());
    element.addEventListener('input', ({ target }) => {
      const { type, value, checked } = target as HTMLInputElement;
      if (type !== 'checkbox') {
        this.render();
        return;
      }
      const others = this.selectedValues.filter((other) => !this.matchesValue(other, value));
      this.selectedValues = checked ? [...others, value] : others;
      onChange(this.selectedValues);
    });
  }

  setSelection(selectedValues: string[]): void {
    queryElement(this.element, 'b').textContent = selectedValues.length > 0 ? `(${selectedValues.length})` : '';
    if (selectedValues.join('\n') === this.selectedValues.join('\n')) return;
    this.selectedValues = selectedValues;
    if (selectedValues.length > 0) this.element.open = true;
    this.render();
  }

  /** Hides the counts until `loadOptions` has supplied those of the current query. */
  setOptionLoader(loadOptions: OptionLoader | null): Promise<void> {
    this.loadOptions = loadOptions;
    queryElement(this.element, 'div').ariaBusy = 'true';
    return this.updateOptions();
  }

  private async updateOptions(): Promise<void> {
    const { loadOptions, element } = this;
    if (!loadOptions || !element.open) return;
    // The loader has reported its failure, and a retry supplies a new loader.
    const options = await loadOptions().catch(() => null);
    if (!options || loadOptions !== this.loadOptions) return;
    this.options = options;
    queryElement(element, 'input').hidden = options.length <= MAX_OPTIONS_WITHOUT_FILTER;
    queryElement(element, 'div').ariaBusy = 'false';
    this.render();
  }

  private matchesValue(queryValue: string, value: string): boolean {
    return [queryValue, ...getFacetValueAliases(this.facet, queryValue)].some(
      (alias) => normalizeKeyValue(alias) === normalizeKeyValue(value),
    );
  }

  private render(): void {
    const group = queryElement(this.element, 'div');
    const options = this.options ?? [];
    const focusedValue = group.querySelector<HTMLInputElement>(':focus')?.value;
    const filterText = normalizeKeyValue(queryElement(this.element, 'input').value.trim());
    const checkedOptions = new Set(
      this.selectedValues.map(
        (queryValue) =>
          options.find(({ value }) => this.matchesValue(queryValue, value)) ?? {
            value: queryValue,
            name: queryValue,
            count: 0,
          },
      ),
    );
    const isListed = ({ value, name, count }: FacetOption): boolean =>
      value === focusedValue || (count > 0 && normalizeKeyValue(name).includes(filterText));
    const matchingOptions = options.filter(isListed);
    if (this.facet === 'author' || this.facet === 'area') matchingOptions.sort((a, b) => b.count - a.count);
    const visibleOptions = matchingOptions.filter(
      (option, index) => index < MAX_VISIBLE_OPTIONS || option.value === focusedValue,
    );
    // An option keeps its place when it is checked. Checked options that would not be visible come first.
    const listedOptions = [
      ...[...checkedOptions].filter((option) => !visibleOptions.includes(option)),
      ...visibleOptions,
    ];
    const omittedCount = matchingOptions.filter((option) => !listedOptions.includes(option)).length;
    group.innerHTML = toHtml([
      listedOptions.map(
        (option) => markup`
          <label>
            <input type="checkbox" value="${option.value}"${checkedOptions.has(option) && markup` checked`}>
            <span>${option.name}</span> <small>${formatNumber(option.count)}</small>
          </label>`,
      ),
      omittedCount > 0 && markup`<small>and ${formatNumber(omittedCount)} more</small>`,
      listedOptions.length === 0 && markup`<small>${this.options ? 'None in these results.' : 'Loading…'}</small>`,
    ]);
    [...group.querySelectorAll('input')].find(({ value }) => value === focusedValue)?.focus({ preventScroll: true });
  }
}
