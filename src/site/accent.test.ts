import { expect, test } from 'vitest';
import { getContrastRatio, getReadableAccent } from './accent.ts';

test('contrast agrees with WCAG', () => {
  expect(getContrastRatio([0, 0, 0], [255, 255, 255])).toBeCloseTo(21);
  expect(getContrastRatio([255, 255, 255], [0x76, 0x76, 0x76])).toBeCloseTo(4.54);
});

test('a colour that is readable stays as it is', () => {
  expect(getReadableAccent('#036', 'light')).toEqual([0, 0x33, 0x66]);
  expect(getReadableAccent('#FFEE00', 'dark')).toEqual([255, 0xee, 0]);
});

test.each(['#fff', '#000', '#ffee00', '#326ce5', '#f00', '#777'])('%s becomes readable in both schemes', (accent) => {
  expect(getContrastRatio(getReadableAccent(accent, 'light'), [0xf5, 0xf6, 0xf9])).toBeGreaterThan(4.5);
  expect(getContrastRatio(getReadableAccent(accent, 'dark'), [0x1f, 0x22, 0x2a])).toBeGreaterThan(4.5);
});
