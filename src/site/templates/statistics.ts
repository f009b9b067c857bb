import { markup, type Markup } from './markup.ts';
import { formatNumber } from '../../model/format.ts';

export interface Statistic {
  label: string;
  count: number;
  /** The URL of the list that it counts. */
  url: string | undefined;
  /** Applied only if `count` is positive. */
  tone?: 'danger' | 'warning' | undefined;
}

/** A row of large numbers that summarizes a page. */
export function renderStatistics(items: Statistic[]): Markup {
  const cards = items.map(({ label, count, url, tone }) => {
    const text = markup`<b>${formatNumber(count)}</b> ${label}`;
    return markup`<li class="${count > 0 && tone}">${url ? markup`<a href="${url}">${text}</a>` : markup`<span>${text}</span>`}</li>`;
  });
  return markup`<ul class="figures">${cards}</ul>`;
}
