import { expect, test } from 'vitest';
import { countChangesByPeriod, formatIsoMonth, getPeriods } from './activity.ts';

const createChangesOnDays = (...days: (string | null)[]) => days.map((day) => ({ date: day && `${day}T23:59:59Z` }));

test('counts changes by month, including empty months and excluding undated changes', () => {
  const changes = createChangesOnDays('2020-02-29', '2019-12-31', null, '2020-02-01');
  const periods = getPeriods(changes)!;
  expect(formatIsoMonth(periods.firstMonth)).toBe('2019-12');
  expect(countChangesByPeriod(changes, periods)).toEqual([1, 0, 2]);
});

test.each([
  ['2016-05-01', { first: '2010-01', monthsEach: 3, count: 26 }],
  ['2030-01-01', { first: '2010-01', monthsEach: 12, count: 21 }],
])('a history from February 2010 to %s has longer periods', (last, expected) => {
  const { firstMonth, ...periods } = getPeriods(createChangesOnDays('2010-02-01', last))!;
  expect({ first: formatIsoMonth(firstMonth), ...periods }).toEqual(expected);
});

test('returns null when no change has a date', () => {
  expect(getPeriods(createChangesOnDays(null))).toBeNull();
});
