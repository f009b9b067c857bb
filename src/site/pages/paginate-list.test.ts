import { expect, test } from 'vitest';
import { getSectionUrl, paginateList } from './paginate-list.ts';

const createSection = (id: string, length: number) => ({ id, heading: id, entries: Array.from({ length }, () => id) });

test('long sections continue on further pages, and every page links to the start of each section', () => {
  const sections = [createSection('long', 300), createSection('empty', 0), createSection('short', 2)];
  const pages = paginateList({ title: 'Audit', url: '/audit/v1/' }, sections, () => 1, 240);
  expect(pages.map(({ url, title, slices }) => [url, title, slices.flatMap(({ entries }) => entries).length])).toEqual([
    ['/audit/v1/', 'Audit', 240],
    ['/audit/v1/2/', 'Audit, page 2', 62],
  ]);
  for (const page of pages) {
    expect(sections.map(({ id }) => getSectionUrl(page, id))).toEqual([
      '/audit/v1/#long',
      undefined,
      '/audit/v1/2/#short',
    ]);
  }
});
