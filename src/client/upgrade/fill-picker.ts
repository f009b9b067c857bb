import { toHtml } from '../../site/templates/markup.ts';
import { renderReleaseOptions } from '../../site/templates/upgrade-picker.ts';
import type { SlimIndex } from './load-history.ts';

export const getPackageSelect = (container: Element): HTMLSelectElement | null =>
  container.querySelector('select[data-package]');

export const getTagSelects = (form: Element): HTMLSelectElement[] => [
  ...form.querySelectorAll<HTMLSelectElement>('select[name]'),
];

/** Selects `from` and `to`, adding options if necessary: the URL can name a marker, another package or no release. */
export function selectTags(form: Element, [from = '', to = '']: string[]): void {
  for (const select of getTagSelects(form)) {
    const tag = select.name === 'from' ? from : to;
    if (![...select.options].some(({ value }) => value === tag)) select.add(new Option(tag), 0);
    select.value = tag;
  }
}

/** Selects `from` and `to` in an upgrade picker, among all releases of their package. */
export function fillPicker(form: Element, index: SlimIndex, from: string, to: string): void {
  const packageSelect = getPackageSelect(form);
  const series =
    (index.release(to) ?? index.release(from))?.series ?? packageSelect?.value ?? index.lines[0]?.series ?? '';
  if (packageSelect) packageSelect.value = series;
  const options = toHtml(renderReleaseOptions(index.getSeriesLines(series)));
  for (const select of getTagSelects(form)) select.innerHTML = options;
  selectTags(form, [from, to]);
}
