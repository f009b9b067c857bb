import { formatDate } from '../../model/format.ts';
import { markup, type Markup } from './markup.ts';

export const renderTime = (date: string | null): Markup | null =>
  date === null ? null : markup`<time datetime="${date.slice(0, 10)}">${formatDate(date)}</time>`;
