import type { Change } from '../model/change.ts';

/** Consecutive periods of equal length. Month indexes start at January of year 0. */
export interface Periods {
  firstMonth: number;
  monthsEach: number;
  count: number;
}

const MAX_PERIOD_COUNT = 60;

const toMonthIndex = (date: string): number => Number(date.slice(0, 4)) * 12 + Number(date.slice(5, 7)) - 1;

/** Formats a month index as `YYYY-MM`. */
export const formatIsoMonth = (month: number): string =>
  `${String(Math.floor(month / 12)).padStart(4, '0')}-${String((month % 12) + 1).padStart(2, '0')}`;

/** Returns the months, quarters or years that cover the dates of `changes`, or null if none has a date. */
export function getPeriods(changes: Pick<Change, 'date'>[]): Periods | null {
  let [first, last] = [Infinity, -Infinity];
  for (const { date } of changes) {
    if (date !== null) [first, last] = [Math.min(first, toMonthIndex(date)), Math.max(last, toMonthIndex(date))];
  }
  if (first > last) return null;
  const monthsEach = [1, 3].find((months) => (last - first) / months < MAX_PERIOD_COUNT) ?? 12;
  const firstMonth = first - (first % monthsEach);
  return { firstMonth, monthsEach, count: Math.floor((last - firstMonth) / monthsEach) + 1 };
}

/** Returns the number of changes merged in each period. */
export function countChangesByPeriod(
  changes: Pick<Change, 'date'>[],
  { firstMonth, monthsEach, count }: Periods,
): number[] {
  const counts = new Array<number>(count).fill(0);
  for (const { date } of changes) {
    if (date === null) continue;
    const period = Math.floor((toMonthIndex(date) - firstMonth) / monthsEach);
    counts[period] = (counts[period] ?? 0) + 1;
  }
  return counts;
}
