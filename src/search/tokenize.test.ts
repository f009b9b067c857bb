import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { getTermRanges, tokenize } from './tokenize.ts';

const texts = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: fc.constantFrom(..."av1.'- é½_漢") }));

test('each term is alphanumeric and has a matching range', async () => {
  await fc.assert(
    fc.property(texts, (text) => {
      for (const term of tokenize(text)) expect(term).toMatch(/^[\p{L}\p{N}]+$/u);
      expect(getTermRanges(text).flatMap((range) => tokenize(text.slice(...range)))).toEqual(tokenize(text));
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('versions that differ only in dot positions produce different terms', () => {
  expect(tokenize('v1.1.10')).not.toEqual(tokenize('v1.11.0'));
  expect(tokenize('v1.1.10')).toEqual(tokenize('1.1.10'));
});
