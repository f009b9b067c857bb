import { expect, it } from 'vitest';
import { isDowngrade } from './is-downgrade.ts';

it.each([
  ['v1.10.0', 'v1.9.0'],
  ['v1.0.0', 'v1.0.0-rc.1'],
  ['v0.0.0-20240102000000-0123456789ab', 'v0.0.0-20230102000000-fedcba987654'],
  ['v1.2.4-0.20240102000000-0123456789ab', 'v1.2.3'],
  ['v3.0.0+incompatible', 'v2.0.0+incompatible'],
  ['example.org/fork v1.1.0', 'example.org/fork v1.0.0'],
  ['^2.0.0', '~1.9'],
  ['2.x', '1.x'],
  ['2', '1.0.5'],
  ['npm:@acme/b@2.0.0', 'npm:@acme/b@1.0.0'],
  ['>=2,<3', '>=1.5,<2'],
  ['==2.0', '==2.0rc1'],
])('%s to %s is a downgrade, and the reverse is not', (higher, lower) => {
  expect([isDowngrade(higher, lower), isDowngrade(lower, higher)]).toEqual([true, false]);
});

it.each([
  ['^2.0.0', '^1.0.0 || ^2.0.0'],
  ['1.2.3', '1.2'],
  ['>=2.0', '>=1.5'],
  ['>=2.0,<3', '>=1.5,<3'],
  ['^2.0.0', '*'],
  ['v2.0.0', 'example.org/fork v1.0.0'],
  ['https://example.org/a#9f', 'https://example.org/a#1f'],
])('%s to %s is not a downgrade', (from, to) => {
  expect(isDowngrade(from, to)).toBe(false);
});
