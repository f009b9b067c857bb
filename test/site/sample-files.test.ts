import { readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { expect, test } from 'vitest';
import { launchBrowser } from '../support/browser.ts';
import { createTempDirectory, writeFiles } from '../support/repo.ts';
import { getSampleSite } from '../support/sample-site.ts';
import { findBrokenLinks, listSiteFiles, getGzippedSize, listSitePages } from '../support/site-files.ts';

test('the check for broken links finds missing files, missing anchors and links outside the base path', () => {
  const links = ['/b/', '/b/?q=1', '#top', 'https://example.org/', '/b/gone/', '/b/#gone', '/'];
  const directory = writeFiles(createTempDirectory(), {
    'index.html': links.map((href) => `<a id="top" href="${href}">`).join(''),
  });
  expect(findBrokenLinks(directory, '/b/')).toEqual(['index.html: /b/gone/', 'index.html: /b/#gone', 'index.html: /']);
});

test('no internal link is broken', async () => {
  const { directory, base } = await getSampleSite();
  expect(listSitePages(directory).length).toBeGreaterThan(400);
  expect(findBrokenLinks(directory, base)).toEqual([]);
});

test('every page has a unique title, a description and its canonical URL', async () => {
  const { directory, site } = await getSampleSite();
  const titles = new Set<string | undefined>();
  const pages = listSitePages(directory).filter((page) => page !== '404.html');
  for (const page of pages) {
    const html = readFileSync(join(directory, page), 'utf8');
    expect(html.match(/<!doctype/gi), page).toHaveLength(1);
    expect(html, page).toContain(`<link rel="canonical" href="${site}${page.replace(/index\.html$/, '')}">`);
    expect(html, page).toMatch(/<meta name="description" content="[^"]+">/);
    titles.add(/<title>(.+?)<\/title>/.exec(html)?.[1]);
  }
  expect(titles.size).toBe(pages.length);
});

test('a change page is at most 5 kB of HTML gzipped, and no page is over 100 kB', async () => {
  const { directory } = await getSampleSite();
  const getSizeLimit = (page: string) => (/^(pr|change)\//.test(page) ? 5_000 : 100_000);
  expect(listSitePages(directory).filter((page) => getGzippedSize(directory, page) > getSizeLimit(page))).toEqual([]);
});

test('a change page loads at most 25 kB in all, and nothing from another host', async () => {
  const { directory, url } = await getSampleSite();
  await using browser = await launchBrowser();
  const page = await browser.newPage();
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(`${url}pr/1305/`, { waitUntil: 'networkidle' });

  expect(requests.filter((request) => !request.startsWith(url))).toEqual([]);
  const files = requests.map((request) => request.slice(url.length).replace(/\/$/, '/index.html'));
  expect(files.map((file) => extname(file))).toEqual(expect.arrayContaining(['.css', '.js']));
  expect([...files, 'icon.svg'].reduce((sum, file) => sum + getGzippedSize(directory, file), 0)).toBeLessThanOrEqual(
    25_000,
  );
});

// The tests' Chromium has these, so no other test would notice.
test("scripts use none of Node's features that only the newest browsers have", async () => {
  const { directory } = await getSampleSite();
  const scripts = listSiteFiles(directory).filter((file) => file.endsWith('.js'));
  expect(scripts).toContainEqual(expect.stringMatching(/^_astro\/search\./));
  const tooNew = /\.getOrInsert|Iterator\.concat|Temporal\./;
  expect(scripts.filter((file) => tooNew.test(readFileSync(join(directory, file), 'utf8')))).toEqual([]);
});
