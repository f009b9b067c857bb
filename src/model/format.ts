import type { Change } from './change.ts';

// The locale and the time zone are fixed, so that the same input gives the same bytes on every machine.
const NUMBER_FORMAT = new Intl.NumberFormat('en-US');
const PLURAL_RULES = new Intl.PluralRules('en-US');
const MONTH_FORMAT = new Intl.DateTimeFormat('en-US', { month: 'short', year: 'numeric', timeZone: 'UTC' });
const formattedMonths = new Map<string, string>();

export const formatNumber = (value: number): string => NUMBER_FORMAT.format(value);

/** `1 change`, `1,376 changes`. */
export const formatCount = (count: number, singular: string, plural = `${singular}s`): string =>
  `${formatNumber(count)} ${PLURAL_RULES.select(count) === 'one' ? singular : plural}`;

/** `Aug 2018`, from ISO 8601 in UTC. Cached, because every list entry formats a date. */
export function formatMonth(date: string): string {
  const month = date.slice(0, 7);
  const formatted = formattedMonths.get(month) ?? MONTH_FORMAT.format(Date.parse(month));
  formattedMonths.set(month, formatted);
  return formatted;
}

/** `7 Aug 2018`. */
export const formatDate = (date: string): string => `${Number(date.slice(8, 10))} ${formatMonth(date)}`;

/** `#66429`, or a prefix of the id of a change without a number. */
export const formatChangeLabel = ({ id, pr }: Pick<Change, 'id' | 'pr'>): string =>
  pr === null ? id.slice(0, 7) : `#${pr}`;

export const formatAuthor = ({ author, authorIsLogin }: Pick<Change, 'author' | 'authorIsLogin'>): string | null =>
  author !== null && authorIsLogin ? `@${author}` : author;

export const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** `12 notes and 3 other changes`. Omits a zero count, unless both are zero. */
export function formatEntryCounts(entries: { isAnnounced: boolean }[]): string {
  const noteCount = entries.filter(({ isAnnounced }) => isAnnounced).length;
  const otherCount = entries.length - noteCount;
  if (otherCount === 0) return formatCount(noteCount, 'note');
  if (noteCount === 0) return formatCount(otherCount, 'change');
  return `${formatCount(noteCount, 'note')} and ${formatCount(otherCount, 'other change')}`;
}
