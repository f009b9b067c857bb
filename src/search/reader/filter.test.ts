import { expect, test } from 'vitest';
import { createHistoryFixture, useSearchFixture } from '../../../test/support/search.ts';

const history = createHistoryFixture([
  { pr: 1, title: 'Evict a lease', sigs: ['node'], kinds: ['bug'], author: 'ann' },
  { pr: 2, title: 'Evict a volume', sigs: ['node', 'storage'], kinds: ['feature'], author: 'bob' },
  { pr: 3, title: 'Evict a disk', sigs: ['storage'], kinds: ['bug'], author: 'ann' },
  { pr: 4, title: 'Read @Input lazily', sigs: ['node'], kinds: ['bug'], author: 'bob' },
]);
const toFacetValues = (...ids: string[]) => ids.map((id) => ({ id, name: id, description: null }));
Object.assign(history.project, {
  facet: { singular: 'Team', plural: 'Teams' },
  sigs: toFacetValues('node', 'storage'),
  kinds: toFacetValues('bug', 'feature'),
});
const site = await useSearchFixture(history);

test.each([
  ['', '', { node: 3, storage: 2 }],
  ['evict', '', { node: 2, storage: 2 }],
  ['evict', 'kind=bug', { node: 1, storage: 1 }],
  ['evict', 'sig=node', { node: 2, storage: 2 }],
  ['evcit @bob', '', { node: 1, storage: 1 }],
  ['sig/storage', '', { node: 1, storage: 2 }],
  ['lease xylophone', '', { node: 1 }],
])('the counts of "%s" with "%s" equal the results of each option', async (query, parameters, expectedCounts) => {
  expect(await site.countOptions('sig', query, parameters)).toEqual(expectedCounts);
  for (const [sig, count] of Object.entries(expectedCounts))
    expect(await site.find(query, `${parameters.replace('sig=node', '')}&sig=${sig}`)).toHaveLength(count);
});

test.each([
  ['evict sig/node', 'sig=storage', [2]],
  ['evict team:node', 'sig=storage', [2]],
  ['sig/node', 'sig=storage', [2]],
  ['sig/node', '', ['node', 4, 2, 1]],
  ['evict @ann', 'author=bob', []],
  ['@ann', 'author=ann&author=bob', [3, 1]],
  ['evict @ann sig/node', '', [1]],
  ['@Input lazily', '', [4]],
])('the inline filter of "%s" narrows "%s"', async (query, parameters, expected) => {
  expect(await site.find(query, parameters)).toEqual(expected);
});

test.each([
  ['lease @nobody', '', 'No change here is by @nobody, so that filter was not applied.'],
  ['lease sig/nothing', '', 'There is no Team nothing here, so that filter was not applied.'],
  ['#1', 'kind=feature', 'The filters were not applied to this exact match.'],
])('"%s" with "%s" says that a filter was not applied', async (query, parameters, expectedMessage) => {
  expect(await site.find(query, parameters)).toEqual([1]);
  expect((await site.search(query, parameters)).message).toBe(expectedMessage);
});
