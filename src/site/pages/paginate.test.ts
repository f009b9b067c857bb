import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { paginate } from './paginate.ts';

const getPageEntries = (sections: { entries: number[]; folded?: boolean }[]) =>
  paginate(
    sections.map((section, place) => ({ id: String(place), heading: '', ...section })),
    (weight: number) => weight,
    10,
  );
const weights = (pages: ReturnType<typeof getPageEntries>) =>
  pages.map((slices) => slices.flatMap(({ entries }) => entries));

test('no entries make one empty page', () => {
  expect(getPageEntries([{ entries: [] }])).toEqual([[]]);
});

test('a section runs on over pages, and says where it continues', () => {
  const pages = getPageEntries([{ entries: [4] }, { entries: [5, 6] }]);
  expect(pages.map((slices) => slices.map(({ continued }) => continued))).toEqual([[false, false], [true]]);
});

test('folded sections join the first page only where they fit whole', () => {
  expect(weights(getPageEntries([{ entries: [4] }, { entries: [3, 3], folded: true }]))).toEqual([[4, 3, 3]]);
  expect(weights(getPageEntries([{ entries: [5] }, { entries: [3, 3], folded: true }]))).toEqual([[5], [3, 3]]);
  expect(weights(getPageEntries([{ entries: [] }, { entries: [6, 6], folded: true }]))).toEqual([[6], [6]]);
});

test('every entry is on one page, in order, and only a single entry can overfill a page', async () => {
  const section = fc.record({ entries: fc.array(fc.integer({ min: 1, max: 12 })), folded: fc.boolean() });
  const property = fc.property(fc.array(section), (sections) => {
    const pages = weights(getPageEntries(sections));
    expect(pages.flat()).toEqual(sections.flatMap(({ entries }) => entries));
    expect(pages.filter((page) => page.length > 1 && page.reduce((a, b) => a + b) > 10)).toEqual([]);
  });
  await fc.assert(property, { seed: 1 });
});
