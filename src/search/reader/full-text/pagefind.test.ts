import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createTempDirectory } from '../../../../test/support/repo.ts';
import { createHistoryFixture, createSearchFixture } from '../../../../test/support/search.ts';
import { PAGEFIND_DIRECTORY } from '../../format.ts';

async function createSite(titles = ['Feed the walrus']) {
  const directory = createTempDirectory();
  const history = createHistoryFixture(titles.map((title, index) => ({ pr: index + 1, title })));
  const site = await createSearchFixture(directory, history);
  onTestFinished(site.close);
  const chunkDirectory = join(directory, PAGEFIND_DIRECTORY, 'index');
  return { ...site, directory, chunkPaths: readdirSync(chunkDirectory).map((name) => join(chunkDirectory, name)) };
}

test('package.json admits only the installed version of Pagefind', () => {
  const readManifest = (path: string) =>
    JSON.parse(readFileSync(new URL(`../../../../${path}`, import.meta.url), 'utf8'));
  expect(readManifest('package.json').dependencies.pagefind).toBe(
    readManifest('node_modules/pagefind/package.json').version,
  );
});

test('everything is written under search-index/', async () => {
  expect(readdirSync((await createSite()).directory)).toEqual(['search-index']);
});

test('the preloaded files are exactly those that Pagefind requests at startup', async () => {
  const site = await createSite();
  expect(await site.find('walrus')).toEqual([1]);
  const startupPaths = site.requestedPaths.filter((path) => /\/pagefind\/(?!index\/)/.test(path));
  expect(startupPaths).toHaveLength(3);
  expect(site.preloadedPaths.toSorted()).toEqual(startupPaths.toSorted());
});

test.each([
  ['missing', () => undefined],
  ['an HTML page', (path: string) => writeFileSync(path, '<!doctype html>')],
])('a search fails while a chunk is %s, and succeeds once it is restored', async (_, replaceChunk) => {
  const site = await createSite();
  const path = site.chunkPaths[0]!;
  renameSync(path, `${path}.original`);
  replaceChunk(path);
  await expect(site.find('walrus')).rejects.toThrow('Failed to load a chunk');
  renameSync(`${path}.original`, path);
  expect(await site.find('walrus')).toEqual([1]);
});

test("the index is split into smaller chunks than Pagefind's default of 20,000 positions", async () => {
  const site = await createSite(
    Array.from({ length: 100 }, (_, row) =>
      Array.from({ length: 100 }, (_, column) => `w${column}z${row % 5}`).join(' '),
    ),
  );
  expect(site.chunkPaths.length).toBeGreaterThanOrEqual(3);
});
