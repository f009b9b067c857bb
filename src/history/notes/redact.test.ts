import { expect, test } from 'vitest';
import { createRedactor } from './redact.ts';

const NOTE = 'Fixed a leak in the `dial` when it is turned left. Tokens could be read by anyone.';

test.each([
  [`Before.\n\n${NOTE}\n\nAfter.`, 'Before.\n\n(withheld)\n\nAfter.'],
  ['> fixed a LEAK in the dial\n> when it is **turned** left', '> (withheld)'],
  ['So: tokens could be read by anyone! Really.', 'So: (withheld) Really.'],
  ['Fix leak in the `dial` when it is turned left', 'Fix (withheld)'],
  ['Revert "Fixed a leak in the dial when it is turned left"', 'Revert (withheld)'],
  ['Cherry pick of #7: Fixed a leak in the di…', 'Cherry pick of #7: (withheld)'],
  ['Cherry pick of #7: Fixed a leak ...', 'Cherry pick of #7: (withheld) ...'],
  ['(Tokens could be read (by anyone).)', '((withheld))'],
  ['Fixed a leak in the pump.', 'Fixed a leak in the pump.'],
  ['', ''],
])('%j becomes %j', (text, expected) => {
  expect(createRedactor([NOTE])(text)).toBe(expected);
});

test('matches a short note only as whole words', () => {
  expect(createRedactor(['New dial'])('A new dial, and new dials')).toBe('A (withheld), and new dials');
});

test('a URL in the note does not match other URLs', () => {
  const text = 'Compare https://example.org/a/b/c/d/e/f/g/2.';
  expect(createRedactor(['See https://example.org/a/b/c/d/e/f/g/1'])(text)).toBe(text);
});

test('finds a note in a script without spaces', () => {
  expect(createRedactor(['修复了泄漏'])('本次修复了泄漏问题')).toBe('本次(withheld)问题');
});
