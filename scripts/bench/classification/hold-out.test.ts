import { expect, it } from 'vitest';
import { configSchema } from '../../../src/config/schema.ts';
import { repeatFixture, runAssignFacets } from '../../../test/support/facets.ts';
import { holdOutKinds, holdOutSigs } from './hold-out.ts';

const config = configSchema.parse({});
const noFiles = { paths: new Map() };

it('holds out SIGs by author, and evaluates each change once', () => {
  const { changes } = runAssignFacets([
    ...['ada', 'ben', 'cy'].flatMap((author) =>
      repeatFixture(4, { author, title: 'Resize volumes', sigs: ['storage'] }),
    ),
    ...['di', 'ed', 'flo'].flatMap((author) => repeatFixture(4, { author, title: 'Route packets', sigs: ['network'] })),
    ...repeatFixture(4, { author: 'gus', title: 'Paint sheds', sigs: ['garden'] }),
    { originals: ['1'] },
  ]);
  const outcomes = holdOutSigs(changes, noFiles, config).map(({ expected, predicted }) => `${expected}:${predicted}`);
  const counts = Object.entries(Object.groupBy(outcomes, String)).map(([outcome, group]) => [outcome, group?.length]);
  expect(Object.fromEntries(counts)).toEqual({ 'storage:storage': 12, 'network:network': 12, 'garden:': 4 });
});

it('holds out kinds, and excludes Conventional Commits titles', () => {
  const { changes } = runAssignFacets([
    { title: 'Fix a crash', kinds: ['feature'] },
    { title: 'fix: a crash', kinds: ['bug'] },
  ]);
  expect(holdOutKinds(changes, noFiles, config)).toEqual([
    { expected: ['feature'], predicted: ['bug'], source: 'inferred' },
  ]);
});
