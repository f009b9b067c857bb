import { expect, test } from 'vitest';
import { renderSitemaps } from './sitemap.ts';

const SITE = 'https://example.org/notes/';
const addresses = (length: number) => Array.from({ length }, (_, pr) => `${SITE}pr/${pr}/`);

test('past 50,000 addresses the sitemap becomes an index of several', () => {
  expect(renderSitemaps(SITE, addresses(50_000)).map(({ name }) => name)).toEqual(['sitemap']);
  const files = renderSitemaps(SITE, addresses(50_001));
  expect(files.map(({ name, xml }) => [name, xml.split('<loc>').length - 1])).toEqual([
    ['sitemap', 2],
    ['sitemap-1', 50_000],
    ['sitemap-2', 1],
  ]);
  expect(files[0]!.xml).toContain(`<sitemap><loc>${SITE}sitemap-2.xml</loc></sitemap></sitemapindex>`);
});
