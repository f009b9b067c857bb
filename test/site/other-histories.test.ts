import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { serveSite } from '../../src/cli/serve-site.ts';
import { findAccessibilityViolations } from '../support/accessibility.ts';
import { BASE, buildTestSite } from '../support/built-site.ts';
import { getListedIds, useBrowser } from '../support/browser-page.ts';
import { formatNoteBlock, Repo } from '../support/repo.ts';
import { findBrokenLinks, getGzippedSize, listSitePages } from '../support/site-files.ts';

const open = useBrowser();

async function serve(directory: string) {
  const server = await serveSite(directory, { base: BASE });
  onTestFinished(server.close);
  return server.url;
}

async function build(...args: Parameters<typeof buildTestSite>) {
  const site = await buildTestSite(...args);
  expect(site.status, site.stderr).toBe(0);
  expect(findBrokenLinks(site.directory, BASE)).toEqual([]);
  const hasMissingValue = (page: string) =>
    /\b(undefined|NaN|null)\b|(?<!=")false|\[object/.test(readFileSync(join(site.directory, page), 'utf8'));
  expect(listSitePages(site.directory).filter(hasMissingValue)).toEqual([]);
  return site;
}

test('without tags, notes, SIGs or a forge, titles are listed as unreleased', async () => {
  const repo = new Repo();
  repo.git('remote', 'remove', 'origin');
  repo.commit('Start');
  repo.pr(1, 'Teach the kettle to whistle with `<b>`');
  const site = await build([repo.path]);

  expect(site.text('')).toContain('Teach the kettle to whistle');
  expect(site.html('releases/unreleased')).toMatch(/<section id="kind-[^"]+"[^]*Teach the kettle to whistle/);
  expect(site.html('releases/unreleased')).toContain('whistle with <code>&lt;b&gt;</code>');
  expect(site.html('releases/unreleased')).not.toContain('Other changes');
  expect(site.text('releases')).toContain('no version tags');
  expect(site.text('')).not.toMatch(/SIG|Upgrade/);
  expect(existsSync(join(site.directory, 'sigs'))).toBe(false);
});

test('the changes of a dump belong to no release', async () => {
  const dump = `Merge pull request #7 from ada/leak\n\nStop the leak\n\n${formatNoteBlock('The proxy no longer leaks.')}\n/sig network\n\nRename the helper.\n`;
  const site = await build(['dump.txt'], { 'dump.txt': dump });

  for (const path of ['', 'releases/unplaced', 'sigs/network']) {
    expect(site.text(path)).toMatch(/Not placed in a release.*The proxy no longer leaks/);
  }
  expect(site.text('releases/unreleased')).toContain('There are no changes here');
  expect(site.text('pr/7')).toMatch(/Released in Not known.*may belong to other commits Rename the helper/);
});

test('a monorepo with a facet, a logo, a pale accent and a style sheet of its own, and with old releases left out', async () => {
  const repo = new Repo();
  repo.commit('Start');
  for (const [index, tag] of ['core@0.9.0', 'core@1.0.0', '@acme/ui@2.0.0', 'core@1.1.0'].entries()) {
    repo.pr(index + 1, `Work for ${tag}`, {
      body: `${formatNoteBlock(`Note ${index + 1}.`)}\n/sig core`,
      author: `person${index}`,
    });
    repo.tag(tag);
  }
  const logo = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>';
  const site = await build([repo.path], {
    'mergebook.yaml': `logo: logo.svg\naccent: '#fe0'\ncss: [own.css]\noldestRelease: core@1.0.0\nfacet: { singular: team, plural: teams }`,
    'logo.svg': logo,
    'own.css': '\ufeffh1 { font-size: 50px }\r\n',
    'content/releases/@acme/ui@2.0.0.mdx': 'Buttons are round.',
  });

  expect(site.text('')).toMatch(/Teams.*Latest release core@1\.1\.0.*@acme\/ui@2\.0\.0/);
  expect(site.text('sigs/core')).toContain('Team Core');
  expect(site.text('releases/@acme/ui@2.0.0')).toMatch(/Latest.*Buttons are round/);
  expect(site.text('releases/core@1.0.0')).toContain('since core@0.9.0');
  expect(site.text('releases/core@1.1.0')).not.toMatch(/SIG|first time/);
  expect(readFileSync(join(site.directory, 'icon.svg'), 'utf8')).toBe(logo);

  const url = await serve(site.directory);
  for (const colorScheme of ['light', 'dark'] as const) {
    const page = await open(`${url}pr/4/`, { colorScheme });
    expect(await findAccessibilityViolations(page)).toEqual([]);
    expect(await page.evaluate("getComputedStyle(document.querySelector('h1')).fontSize")).toBe('50px');
    expect(await page.evaluate("getComputedStyle(document.querySelector('main a')).color")).toMatch(/, 0\)$/);
  }
});

test('pickers choose the package first, aliases redirect, and unreleased changes are listed per branch', async () => {
  const repo = new Repo();
  repo.commit('Start', { files: { 'api/go.mod': '', 'cli/go.mod': '' } });
  for (const minor of [0, 1]) {
    repo.pr(10 + minor, `Server work ${minor}`, { files: { 'api/a.go': `${minor}` } });
    for (const prefix of ['', 'api/']) repo.tag(`${prefix}v1.${minor}.0`);
    repo.pr(20 + minor, `Command work ${minor}`, { files: { 'cli/a.go': `${minor}` } });
    repo.tag(`cli/v2.${minor}.0`);
  }
  repo.branch('release-1.0', 'v1.0.0');
  repo.pr(30, 'Branch work');
  repo.checkout('main');
  repo.pr(31, 'Trunk work');
  const site = await build([repo.path]);
  expect(site.text('')).toMatch(/Latest release v1\.1\.0.*Other packages cli\/v2\.1\.0/);
  expect(site.text('') + site.text('releases') + site.text('pr/11')).not.toContain('api/v1');
  expect(site.text('releases/unreleased')).toMatch(/Trunk work.*On release-1\.0.*Branch work/);
  expect(readFileSync(join(site.directory, 'feeds/lines/api/1.1.xml'), 'utf8')).toContain('Server work 1');

  const url = await serve(site.directory);
  await (await open(`${url}releases/api/v1.1.0/`)).waitForURL(`${url}releases/v1.1.0/`);
  const page = await open(url);
  await page.getByLabel('Package').selectOption('cli');
  await expect.poll(() => page.inputValue('select[name="to"]')).toBe('cli/v2.1.0');
  await page.getByRole('button', { name: 'Compare' }).click();
  await page.getByRole('heading', { name: 'Upgrade from cli/v2.0.0 to cli/v2.1.0' }).waitFor();
  expect(await page.inputValue('select[data-package]')).toBe('cli/');
  expect(await page.locator('#gained li').allTextContents()).toEqual([expect.stringContaining('Command work 1')]);
});

test('a huge release from notes JSON, with no dates, is paged within the size budget and loses nothing', async () => {
  const words = await fc.sample(fc.stringMatching(/^[a-z]{4,9}$/), { seed: 1, numRuns: 2000 });
  const sentences = await fc.sample(fc.array(fc.nat(1999), { minLength: 90, maxLength: 90 }), {
    seed: 1,
    numRuns: 700,
  });
  const notes = sentences.map((sentence, index) => [
    index + 1,
    {
      text: sentence.map((word) => words[word]).join(' '),
      author: `person${index}`,
      sigs: index % 233 === 232 ? ['big', 'rare'] : ['big'],
      action_required: index === 699,
    },
  ]);
  const site = await build(['notes-0.1.0.json', 'notes-1.0.0.json'], {
    'notes-0.1.0.json': '{"900":{"text":"Old."}}',
    'notes-1.0.0.json': JSON.stringify(Object.fromEntries(notes)),
  });

  const pages = listSitePages(site.directory);
  expect(pages.filter((page) => getGzippedSize(site.directory, page) > 100_000)).toEqual([]);
  for (const list of ['releases/v1.0.0/', 'sigs/big/']) {
    const parts = pages
      .filter((page) => page.startsWith(list))
      .map((page) => site.html(page.replace('index.html', '')));
    expect(parts.length).toBeGreaterThan(1);
    const listed = parts.flatMap((html) =>
      [...html.matchAll(/href="\/docs\/pr\/(\d+)\/"/g)].map(([, pr]) => Number(pr)),
    );
    expect(listed.sort((a, b) => a - b)).toEqual(notes.map(([pr]) => pr));
  }
  expect(site.text('releases/v1.0.0')).toMatch(/Urgent upgrade notes 1 #700/);

  const page = await open(`${await serve(site.directory)}releases/v1.0.0/2/`);
  await page.route('**/v1.0.0/', (route) => route.abort(), { times: 1 });
  await page.selectOption('[name="sig"]', 'rare');
  await page.getByText('The other pages could not be loaded.').waitFor();
  await page.getByRole('button', { name: 'Try again' }).click();
  await page.getByText('Showing 3 of 700 notes.').waitFor();
  expect(await getListedIds(page, 'main')).toEqual(['233', '466', '699']);
  expect(await page.locator('main section:visible h2').allInnerTexts()).toEqual(['Uncategorized 3 of 699']);
  expect(await page.locator('.contents li:visible').allTextContents()).toEqual(['Uncategorized 3']);
  await page.getByRole('button', { name: 'Clear filters' }).click();
  expect(await getListedIds(page, 'main')).toHaveLength(700);

  await page.getByRole('link', { name: 'Upgrade from v0.1.0' }).click();
  expect(await page.innerText('#coverage')).toContain('between v0.1.0 and v1.0.0 has no notes file');
});

test('with many tags the list of releases is paged, and the pickers still offer them all', async () => {
  const repo = new Repo();
  repo.commit('Start');
  const commit = repo.git('rev-parse', 'HEAD').trim();
  const tags = Array.from({ length: 610 }, (_, index) => `v1.${Math.floor(index / 7)}.${index % 7}`);
  execFileSync('git', ['update-ref', '--stdin'], {
    cwd: repo.path,
    input: tags.map((tag) => `create refs/tags/${tag} ${commit}\n`).join(''),
  });
  const site = await build([repo.path]);

  const listed = (path: string) => site.text(path).match(/v1\.\d+\.\d+/g)!;
  expect(listed('releases/2')).toHaveLength(10);
  expect([...listed('releases'), ...listed('releases/2')]).toEqual(tags.toReversed());
  expect(listed('compare')).not.toContain('v1.0.1');
  const page = await open(await serve(site.directory));
  await page.getByLabel('From').selectOption('v1.0.1');
  await page.getByRole('button', { name: 'Compare' }).click();
  await page.getByRole('heading', { name: 'Upgrade from v1.0.1 to v1.87.0' }).waitFor();
  await expect.poll(() => page.locator('[name="from"] option').count()).toBe(610);
  expect(await page.locator('#coverage').count()).toBe(0);
  expect(await page.inputValue('[name="from"]')).toBe('v1.0.1');
});
