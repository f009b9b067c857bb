import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import * as namedChanges from '../../scripts/sample/named-changes.ts';
import { findAccessibilityViolations } from '../support/accessibility.ts';
import { useBrowser } from '../support/browser-page.ts';
import { getSampleSite } from '../support/sample-site.ts';
import { RESULTS_SELECTOR, getResultIds } from '../support/search.ts';

const openPage = useBrowser();
const getIds = (...pullRequests: { pr: number }[]) => pullRequests.map(({ pr }) => String(pr));
/** The fix, and the release whose highlights mention it. */
const POWER_CUT_IDS = [...getIds(namedChanges.backportedFix), 'v1.1.0'];

test('each query type ranks the expected page first, under the base path', async () => {
  const { repository, base } = await getSampleSite();
  const commit = execFileSync('git', ['log', '--all', '--format=%h', '--grep=^Merge pull request #1120 '], {
    cwd: repository,
  });
  const page = await openPage('search/');
  const expectedFirstResults = {
    '1131': 'pr/1131',
    '#1133': 'pr/1133',
    [`#${namedChanges.backportedFix.fixes}`]: 'pr/1131',
    [`https://git.example.org/tidewheel/tidewheel/issues/${namedChanges.fixWithGap.fixes}`]: 'pr/1280',
    'https://git.example.org/tidewheel/tidewheel/pull/1131': 'pr/1131',
    [String(commit).trim()]: 'pr/1120',
    'v1.1.1': 'releases/v1.1.1',
    '1.1.1': 'releases/v1.1.1',
    'sig/storage': 'sigs/storage',
    'SIG Storage': 'sigs/storage',
    '@sample-heron power cut': 'pr/1131',
    'CVE-2099-10001': 'pr/1230',
    'KEP-42': 'pr/1040',
    '--handover-timeout': 'pr/1305',
    'flows/v1beta1': 'pr/1300',
    LeaseHandover: 'pr/1305',
    'sao paulo BESANCON': 'pr/1175',
    'schedules fired twice': 'pr/1280',
  };
  await expect.poll(() => page.evaluate('document.activeElement.name')).toBe('q');
  for (const [query, path] of Object.entries(expectedFirstResults)) {
    await page.fill('[name=q]', query);
    await getResultIds(page);
    expect(await page.getAttribute(`${RESULTS_SELECTOR} > li > a`, 'href', { timeout: 1000 }), query).toBe(
      `${base}${path}/`,
    );
  }
});

test('an unknown PR number shows a message and no results, without loading Pagefind', async () => {
  const page = await openPage('search/?q=113');
  expect(await getResultIds(page)).toEqual([]);
  expect(await page.getByRole('status').innerText()).toContain('There is no pull request #113');
  expect(await page.evaluate('performance.getEntries().map(({ name }) => name).join()')).not.toContain('pagefind');
});

test('a fix and its backports are one result that lists its releases', async () => {
  const page = await openPage('search/?q=artifact+overwrite');
  expect(await getResultIds(page)).toEqual(getIds(namedChanges.securityFix));
  expect(await page.innerText(RESULTS_SELECTOR)).toContain('Security v1.2.0, v1.1.1, v1.0.2');
  expect(await page.locator('mark').allInnerTexts()).toEqual(['artifact', 'artifact', 'overwrite']);
  expect(await page.getByRole('status').innerText()).toBe('1 result.');
});

test('escapes HTML in results', async () => {
  const page = await openPage('search/?q=<script>alert');
  expect(await getResultIds(page)).toEqual(getIds(namedChanges.specialCharacters));
  expect(await page.innerText(RESULTS_SELECTOR)).toContain(namedChanges.specialCharacters.note);
});

test('sort order and filters are stored in the URL and the browser history', async () => {
  const [deprecated, removed] = getIds(namedChanges.deprecatedFlag, namedChanges.removedFlag);
  const page = await openPage('search/');
  await page.locator('[name=q]').pressSequentially('--legacy-drain');
  await expect.poll(() => getResultIds(page)).toEqual([removed, deprecated]);
  await page.getByLabel('Order').selectOption('oldest');
  expect(await getResultIds(page)).toEqual([deprecated, removed]);
  await page.locator('summary', { hasText: 'Release' }).click();
  await page.getByRole('checkbox', { name: /^v1\.1\.0 / }).check();
  expect(await getResultIds(page)).toEqual([deprecated]);
  await page.getByLabel('Action required').check();
  expect(await getResultIds(page)).toEqual([]);
  expect(await page.getByRole('status').innerText()).toBe('No results with these filters.');
  expect(new URL(page.url()).search).toBe('?q=--legacy-drain&release=v1.1.0&action=1&sort=oldest');

  for (const expected of [[deprecated], [deprecated, removed], [removed, deprecated], []]) {
    await page.goBack();
    await expect.poll(() => getResultIds(page)).toEqual(expected);
  }
  expect(await page.inputValue('[name=q]')).toBe('');
  expect(await page.locator(':checked:not(option)').count()).toBe(0);
  await page.goForward();
  await expect.poll(() => getResultIds(page)).toEqual([removed, deprecated]);
});

test("accepts relnotes.k8s.io's URL parameters", async () => {
  const page = await openPage(
    'search/?markdown=lease&releaseVersions=1.0.0&sigs=scheduling&kinds=feature&areas=leases&documentation=KEP',
  );
  expect(await getResultIds(page)).toEqual(getIds(namedChanges.alphaFeatureGate));
  await expect.poll(() => page.getByRole('checkbox', { name: /^v1\.0\.0 / }).isChecked()).toBe(true);
  await page.getByRole('button', { name: 'Clear filters' }).click();
  expect(new URL(page.url()).search).toBe('?q=lease');
});

test('loads more results on demand, and restores them after back navigation', async () => {
  const page = await openPage('search/?kind=bug');
  expect(await getResultIds(page)).toHaveLength(10);
  await page.getByRole('button', { name: 'Show more' }).click();
  await expect.poll(() => getResultIds(page)).toHaveLength(40);
  const eleventh = (await getResultIds(page))[10];
  await page.keyboard.press('Enter');
  await page.waitForURL(`**/${eleventh}/`);
  await page.goBack();
  expect(await getResultIds(page)).toHaveLength(40);
});

test('back and reload keep the scroll position, the result count and the expanded filters', async () => {
  const page = await openPage('search/?kind=bug');
  await page.locator('summary', { hasText: 'Author' }).click();
  await page.getByRole('button', { name: 'Show more' }).click();
  const link = page.locator(`${RESULTS_SELECTOR} > li > a`).nth(30);
  await link.scrollIntoViewIfNeeded();
  const getState = () =>
    page.evaluate(() => [
      scrollY,
      document.querySelectorAll('ol > li').length,
      document.querySelectorAll('[open]').length,
    ]);
  const expectedState = await getState();
  expect(expectedState[0]).toBeGreaterThan(1000);
  await page.reload();
  await expect.poll(getState).toEqual(expectedState);
  await link.click();
  await page.waitForURL(/\/(?:pr|change)\//);
  await page.goBack();
  await expect.poll(getState).toEqual(expectedState);
});

test("an option's count is the number of results that checking it gives", async () => {
  const page = await openPage('search/?q=lease');
  await page.locator('summary', { hasText: 'Kind' }).click();
  const option = page.locator('[data-facet=kind] [aria-busy=false] label').first();
  const count = await option.locator('small').innerText();
  await option.getByRole('checkbox').press('Space');
  await getResultIds(page);
  expect(await page.getByRole('status').innerText()).toMatch(new RegExp(`^${count} results?\\.$`));
  expect(await option.locator('input:checked:focus').count()).toBe(1);
});

test('a stalled search hides the previous results, times out and can be retried by keyboard', async () => {
  const page = await openPage('about/');
  await page.clock.install();
  await page.goto(`${(await getSampleSite()).url}search/?q=1040`);
  expect(await getResultIds(page)).toEqual(['1040']);
  await page.route('**/*.pf_index', () => undefined);
  await page.fill('[name=q]', 'power cut');
  const getStatus = () => page.getByRole('status').innerText();
  await expect.poll(getStatus).toBe('Searching…');
  expect(await page.locator(`${RESULTS_SELECTOR} > li`).count()).toBe(0);
  await page.clock.fastForward(15_000);
  await expect.poll(getStatus).toContain('could not be loaded in time');
  expect(await page.locator('[name=q]:focus').count()).toBe(1);
  await page.unrouteAll();
  await page.getByRole('button', { name: 'Try again' }).press('Enter');
  expect(await getResultIds(page)).toEqual(POWER_CUT_IDS);
  expect(await page.locator(`${RESULTS_SELECTOR} a:focus`).count()).toBe(1);
});

test('a failure of "Show more" keeps the results, and a retry continues the list', async () => {
  const page = await openPage('search/?kind=bug');
  const firstIds = await getResultIds(page);
  await page.route('**/documents/*', (route) => route.abort());
  await page.getByRole('button', { name: 'Show more' }).click();
  await page.getByRole('button', { name: 'Try again' }).waitFor();
  expect(await getResultIds(page)).toEqual(firstIds);
  await page.unrouteAll();
  await page.getByRole('button', { name: 'Try again' }).click();
  expect(await getResultIds(page)).toHaveLength(40);
});

test('if the script fails to load, the page offers a reload that keeps the query', async () => {
  const page = await openPage('about/');
  await page.route('**/search.*.js', (route) => route.abort());
  await page.goto(`${(await getSampleSite()).url}search/?q=1131`);
  await page.evaluate(() => document.getAnimations().forEach((animation) => animation.finish()));
  await page.unrouteAll();
  await page.getByRole('link', { name: 'Reload the page' }).click();
  expect(await getResultIds(page)).toEqual(['1131']);
});

test('without JavaScript, a notice replaces the form', async () => {
  const page = await openPage('search/?q=lease&kind=bug', { javaScriptEnabled: false });
  expect(await page.innerText('main')).toContain('Search needs JavaScript');
  expect(await page.isVisible('[name=q]')).toBe(false);
});

test('a stale response does not replace newer results', async () => {
  const page = await openPage('search/?q=1040');
  await getResultIds(page);
  const responseBarrier = Promise.withResolvers<null>();
  await page.route('**/*.pf_index', (route) => responseBarrier.promise.then(() => route.continue()));
  const pendingRequest = page.waitForRequest('**/*.pf_index');
  await page.fill('[name=q]', 'journal');
  await pendingRequest;
  await page.fill('[name=q]', '1120');
  expect(await getResultIds(page)).toEqual(['1120']);
  responseBarrier.resolve(null);
  await (await pendingRequest).response();
  await page.waitForTimeout(500);
  expect(await getResultIds(page)).toEqual(['1120']);
});

test('loads only the preloaded scripts and Pagefind', async () => {
  const page = await openPage('search/?q=power+cut');
  expect(await getResultIds(page)).toEqual(POWER_CUT_IDS);
  const names = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  const linkedUrls = await page.$$eval('link[rel=modulepreload], script[src]', (elements) =>
    elements.map((element) => (element as HTMLLinkElement).href || (element as HTMLScriptElement).src),
  );
  const otherScripts = names.filter((name) => name.endsWith('.js') && !linkedUrls.includes(name));
  expect(otherScripts.map((name) => name.split('/').at(-1))).toEqual(['pagefind.js']);
});

test('Pagefind reuses the preloaded files, through the native fetch', async () => {
  const page = await openPage('search/?q=power+cut');
  await getResultIds(page);
  const names = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  expect(names.join()).toContain('.pf_meta');
  expect(names).toEqual([...new Set(names)]);
  expect(await page.evaluate('fetch.toString()')).toContain('[native code]');
});

test.each([
  'manifest.json',
  'keys/*',
  'documents/*',
  'layout.bin',
  'pagefind.js*',
  'pagefind-entry.json*',
  'wasm.*',
  '*.pf_meta',
  '*.pf_index',
])('shows an error if %s fails to load, and can retry', async (file) => {
  const page = await openPage('about/');
  await page.route(`**/${file}`, (route) => route.fulfill({ status: 503 }));
  await page.goto(`${(await getSampleSite()).url}search/?q=power+cut`);
  expect(await getResultIds(page)).toEqual([]);
  expect(await page.getByRole('status').innerText()).toContain('could not be loaded');
  await page.unrouteAll();
  await page.getByRole('button', { name: 'Try again' }).click();
  expect(await getResultIds(page)).toEqual(POWER_CUT_IDS);
});

test.each([
  [390, 'dark'],
  [1280, 'light'],
] as const)('is accessible at %i px in %s', async (width, colorScheme) => {
  const page = await openPage('search/?q=fix&sig=worker', { viewport: { width, height: 800 }, colorScheme });
  await getResultIds(page);
  if (width < 500) await page.getByText('Filter and sort (1)').click();
  await page.getByRole('checkbox', { name: /^Storage/ }).waitFor();
  expect(await findAccessibilityViolations(page)).toEqual([]);
});

test('a note without a change leads to its anchor on the release page', async () => {
  const page = await openPage('search/?q=archives+licence');
  await page.click(`${RESULTS_SELECTOR} a`);
  expect(await page.innerText(':target')).toContain('The release archives include the licence file again.');
});

test('the security page has the anchor that an advisory result links to', async () => {
  const page = await openPage('security/#CVE-2099-10001');
  expect(await page.innerText(':target')).toContain('CVE-2099-10001');
});
