import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { toId, buildNameIndex } from './name-index.ts';

const createFreeTextNames = (name: string, count = 1) =>
  Array.from({ length: count }, () => ({ name, isFreeText: true }));

it.each([
  ['scheudling', 'scheduling'],
  ['storge', 'storage'],
  ['networking', 'network'],
  ['ndoe', 'node'],
  ['API_Machinery', 'api-machinery'],
])('normalizes %s to %s', (typo, expected) => {
  expect(
    buildNameIndex([...createFreeTextNames(typo), ...createFreeTextNames(expected, 5)], []).resolveIds([
      typo,
      expected,
    ]),
  ).toEqual([expected]);
});

it.each([
  ['code', 'node'],
  ['python2', 'python3'],
  ['ci', 'cli'],
  ['router', 'routes'],
  ['router', 'route'],
  ['spring', 'string'],
  ['cache', 'cached'],
])('distinguishes %s from %s', (rare, common) => {
  expect(
    buildNameIndex([...createFreeTextNames(rare), ...createFreeTextNames(common, 5)], []).resolveIds([rare, common]),
  ).toEqual([rare, common]);
});

it('does not correct a common name to a rare label', () => {
  const { resolveIds } = buildNameIndex(
    [{ name: 'storge', isFreeText: false }, ...createFreeTextNames('storage', 9)],
    [],
  );
  expect(resolveIds(['storage'])).toEqual(['storage']);
});

it('drops a free-text name that occurs once among hundreds, unless it is declared', () => {
  const occurrences = [
    ...createFreeTextNames('node', 500),
    ...createFreeTextNames('please'),
    ...createFreeTextNames('fleet'),
  ];
  expect(buildNameIndex(occurrences, [['fleet', 'fleet']]).resolveIds(['please', 'fleet'])).toEqual(['fleet']);
});

it('distinguishes names that differ in symbols or script', () => {
  expect(['C', 'C++', 'C#', '存储', '../x'].map(toId)).toEqual(['c', 'cpp', 'csharp', '存储', 'x']);
});

it('creates ids that are safe in a path', async () => {
  const safe = /^(?:[\p{L}\p{N}][\p{L}\p{M}\p{N}-]{0,59})?$/u;
  await fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 300, size: 'max' }), (name) => safe.test(toId(name))),
    { seed: 4 },
  );
});
