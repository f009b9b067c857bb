import { expect, test } from 'vitest';
import { parseStageDurations } from './stages.ts';

test('times each stage until the next one, ignoring progress and warning lines', () => {
  const log = ['Sowing', 'Sowing: 1 of 9', 'Warning: dry', 'Reaping', 'Sowing', '', 'Built it'];
  const lines = log.map((text, index) => ({ text, timestamp: index + 1 }));
  expect([...parseStageDurations(lines, 10)]).toEqual([
    ['(start-up)', 1],
    ['Sowing', 4],
    ['Reaping', 1],
    ['(exit)', 4],
  ]);
});
