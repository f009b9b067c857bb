import { expect, it } from 'vitest';
import { configSchema } from '../../../src/config/schema.ts';
import { createSigResolver } from '../../../src/history/classification/assign-sigs.ts';
import { makeChange } from '../../../test/support/change.ts';
import { crossValidate, fitWeights } from './fit-weights.ts';

let nextPr = 1;
const createChanges = (count: number, fields: object) =>
  Array.from({ length: count }, () => makeChange({ pr: nextPr++, ...fields }));

// The author of each labelled change indicates network, and its title storage.
const conflicting = createChanges(40, { title: 'Resize volumes', author: 'ben' });
const changes = [
  ...createChanges(8, { sigs: ['storage'], title: 'Resize volumes', author: 'ada' }),
  ...createChanges(8, { sigs: ['network'], title: 'Route packets', author: 'ben' }),
  ...conflicting,
];
const resolver = createSigResolver(changes, { paths: new Map(), mentionedSigs: new Map() }, configSchema.parse({}));
const labelChanges = (getSig: (line: string) => string) =>
  conflicting.map((change, index) => ({ change, line: `1.${index % 2}`, expected: [getSig(`1.${index % 2}`)] }));

it('gives most weight to the signal that predicts the labels', () => {
  const fitSignals = (sig: string) =>
    fitWeights(
      resolver,
      labelChanges(() => sig),
      changes,
    ).signals;
  expect(fitSignals('network').statedAuthor).toBeGreaterThan(fitSignals('network').statedWords);
  expect(fitSignals('storage').statedAuthor).toBeLessThan(fitSignals('storage').statedWords);
});

it('never fits to the line that it evaluates', () => {
  const getCorrectCounts = (getSig: (line: string) => string) =>
    [...crossValidate(resolver, labelChanges(getSig), changes).values()].map(({ correctCount }) => correctCount);
  expect(getCorrectCounts(() => 'network')).toEqual([20, 20]);
  expect(getCorrectCounts((line) => (line === '1.0' ? 'network' : 'storage'))).toEqual([0, 0]);
});
