import { readdirSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { serveSite } from '../../src/cli/serve-site.ts';
import { BASE, buildTestSite } from '../support/built-site.ts';
import { importHistory } from '../support/import-history.ts';
import { useBrowser } from '../support/browser-page.ts';
import { formatNoteBlock } from '../support/repo.ts';
import { findBrokenLinks, listSiteFiles } from '../support/site-files.ts';

const SERIES = [
  ...[
    'v',
    'V',
    'App@',
    'app@',
    'a/b/v',
    'c#/v',
    '100%/v',
    '%2e%2e/v',
    '%41@',
    'a&b<i>"@',
    '日本語/v',
    'e\u0301@',
    'é@',
  ],
  ...['unreleased/v', 'unreleased/2/v', 'index.html/v', '2/v', 'feeds/v', 'audit/v', '_astro/v', `${'%'.repeat(90)}@`],
];
const TAGS = [...SERIES.map((series) => `${series}1.0.0`), 'v1.0.1+build.html', 'v1.0.2+a.xml'];
const SIGS = [
  '../../escape',
  'a/b',
  'two words',
  'c#',
  '50%',
  'узел',
  'हिन्दी',
  'index.html',
  '2',
  'unreleased',
  'feeds',
];

const open = useBrowser();

test('every tag and SIG gets a page of its own, whatever its name, and nothing lands outside the site', async () => {
  const repo = importHistory([
    { message: 'Start' },
    ...TAGS.map((tag, index) => ({
      message: `Work (#${index + 1})\n\n${formatNoteBlock(`Note ${index + 1}.`)}`,
      ref: `tags/${tag}`,
      parents: [0],
    })),
    { message: 'On an odd branch (#99)', ref: 'heads/ветка/#1%', parents: [0] },
  ]);
  const maps = SIGS.map((sig, index) => JSON.stringify({ pr: index + 1, releasenote: { sigs: [sig] } }));
  const site = await buildTestSite([repo.path], {
    'mergebook.yaml': "maps: [maps]\nbranches: ['ветка/*']\ninfer: false",
    'maps/all.yaml': maps.join('\n---\n'),
  });
  expect(site.status, site.stderr).toBe(0);
  expect(readdirSync(site.cwd).sort()).toEqual(['dist', 'maps', 'mergebook.yaml']);
  expect(findBrokenLinks(site.directory, BASE)).toEqual([]);
  const files = listSiteFiles(site.directory);
  expect(new Set(files.map((file) => file.normalize().toLowerCase())).size).toBe(files.length);
  expect(site.text('releases/unreleased')).toContain('On an odd branch');

  const server = await serveSite(site.directory, { base: BASE });
  onTestFinished(server.close);
  const page = await open(server.url);
  const listLinks = async (path: string, directory: string) => {
    await page.goto(server.url + path);
    const urls = await page.$$eval('main a', (links) => links.map((link) => (link as HTMLAnchorElement).href));
    const prefix = server.url + directory;
    return [...new Set(urls)].filter((href) => href.startsWith(prefix) && href !== prefix && !href.includes('#'));
  };
  const fetchNote = async (url: string) => (await (await fetch(url)).text()).match(/Note \d+\./)?.[0];
  const getExpectedNotes = (names: string[]) => names.map((_, index) => `Note ${index + 1}.`);
  expect(await Promise.all((await listLinks('releases/', 'releases/')).map(fetchNote))).toEqual(
    expect.arrayContaining(getExpectedNotes(TAGS)),
  );
  expect(await Promise.all((await listLinks('sigs/', 'sigs/')).map(fetchNote))).toEqual(
    expect.arrayContaining(getExpectedNotes(SIGS)),
  );

  await page.goto(`${server.url}compare/?${new URLSearchParams({ from: 'v1.0.0', to: 'v1.0.1+build.html' })}`);
  await expect.poll(() => page.locator('#gained').textContent()).toContain(`Note ${SERIES.length + 1}.`);
});
