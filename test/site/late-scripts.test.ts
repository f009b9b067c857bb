import { expect, test } from 'vitest';
import { batch } from '../../scripts/sample/named-changes.ts';
import { getListedIds, useBrowser } from '../support/browser-page.ts';
import { getSampleSite } from '../support/sample-site.ts';
import { getResultIds } from '../support/search.ts';

// On a slow connection readers type before a page's widgets have loaded.

const open = useBrowser();

/** Opens a page whose widgets do not load until `arrive` is called. */
async function openWithDelayedScripts(path: string) {
  const page = await open('about/');
  const gate = Promise.withResolvers<null>();
  await page.route(/\/_astro\/(?!Layout).*\.js$/, (route) => gate.promise.then(() => route.continue()));
  await page.goto((await getSampleSite()).url + path, { waitUntil: 'domcontentloaded' });
  return { page, arrive: () => gate.resolve(null) };
}

test('the dialog searches for what was pasted and edited', async () => {
  const { page, arrive } = await openWithDelayedScripts('pr/1131/');
  await page.keyboard.press('/');
  await page.keyboard.insertText('legacy-drain');
  await page.keyboard.press('Home');
  await page.keyboard.type('--');
  arrive();
  expect(await getResultIds(page)).toEqual(['1310', '1120']);
});

test('Enter in the dialog navigates to the search page, not to the link that had the focus', async () => {
  const { page, arrive } = await openWithDelayedScripts('pr/1131/');
  await page.locator('.shipments a').first().focus();
  await page.keyboard.type('/power cut\n');
  arrive();
  await page.waitForURL('**/notes/search/?q=power+cut');
});

test('a dialog that was dismissed stays closed, and opens again with its results', async () => {
  const { page, arrive } = await openWithDelayedScripts('pr/1131/');
  await page.keyboard.type('/power cut');
  await page.keyboard.press('Escape');
  arrive();
  expect(await getResultIds(page)).toEqual(['1131', 'v1.1.0']);
  expect(await page.isVisible('dialog')).toBe(false);
  await page.keyboard.press('/');
  expect(await page.locator('dialog ol').isVisible()).toBe(true);
});

test('a dialog whose script fails shows an error, and still submits to the search page', async () => {
  const page = await open('pr/1131/');
  await page.route('**/search.*.js', (route) => route.fulfill({ status: 503 }), { times: 1 });
  await page.keyboard.type('/power cut');
  expect(await page.getByRole('dialog').getByRole('status').innerText()).toContain('could not be loaded');
  await page.keyboard.press('Enter');
  await page.waitForURL('**/notes/search/?q=power+cut');
  expect(await getResultIds(page)).toEqual(['1131', 'v1.1.0']);
});

test('the search page merges early input with the query parameters', async () => {
  const { page, arrive } = await openWithDelayedScripts('search/?release=v1.1.0');
  await page.fill('[name=q]', '--legacy-drain');
  await page.getByText('Filter and sort').click();
  await page.getByLabel('Order').selectOption('oldest');
  await page.getByLabel('Has a note').check();
  arrive();
  expect(await getResultIds(page)).toEqual(['1120']);
  expect(new URL(page.url()).search).toBe('?q=--legacy-drain&release=v1.1.0&note=1&sort=oldest');
});

test('the filter bar merges early input with the query parameters', async () => {
  const { page, arrive } = await openWithDelayedScripts('releases/v1.1.0/?sig=cli');
  await page.getByLabel('Text').fill('history output');
  await page.selectOption('[name="kind"]', 'feature');
  arrive();
  await page.waitForSelector('.filters option[data-name]', { state: 'attached' });
  expect(await getListedIds(page, 'main')).toEqual(batch.map(({ pr }) => String(pr)));
  expect(new URL(page.url()).search).toBe('?sig=cli&q=history+output&kind=feature');
});

test.each([
  ['releases/v1.1.0/', '[name="kind"]', 'feature', ''],
  ['search/', '.search select', 'oldest', 'best'],
])(
  'on /%s, a form value that the browser restores is not treated as input',
  async (path, select, value, defaultValue) => {
    const page = await open(path);
    const { url } = await getSampleSite();
    await page.waitForLoadState('networkidle');
    await page.selectOption(select, value);
    await page.waitForURL(`**=${value}`);
    await page.goto(`${url}about/`);
    await page.evaluate('setTimeout(() => history.go(-2))');
    await page.waitForURL(url + path, { waitUntil: 'networkidle' });
    expect([page.url(), await page.inputValue(select)]).toEqual([url + path, defaultValue]);
  },
);
