import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { fixWithRevertedBackport } from '../../scripts/sample/named-changes.ts';
import { getListedIds, useBrowser } from '../support/browser-page.ts';
import { getSampleSite } from '../support/sample-site.ts';

const openPage = useBrowser();
const CHANGE_PATH = `pr/${fixWithRevertedBackport.pr}/`;

const getPickerValues = (page: Page) =>
  page.$$eval('.picker select', (selects) => selects.map((select) => (select as HTMLSelectElement).value));

test("the planner times out, shows only the link's versions, and keeps the focus on a retry", async () => {
  const page = await openPage('about/');
  await page.addInitScript(
    '{ const timeout = AbortSignal.timeout; AbortSignal.timeout = (ms) => timeout(window.isOnline ? ms : 200); }',
  );
  await page.route('**/data/releases.json', () => undefined);
  await page.goto(`${(await getSampleSite()).url}compare/?from=1.0&to=v1.1.1`);
  await page.getByRole('alert').getByText('The changes could not be loaded').waitFor();
  expect(await getPickerValues(page)).toEqual(['1.0', 'v1.1.1']);

  await page.getByRole('button', { name: 'Try again' }).press('Enter');
  await page.getByRole('alert').waitFor();
  expect(await page.innerText(':focus')).toBe('Try again');
  await page.unrouteAll();
  await page.evaluate('window.isOnline = true');
  await page.keyboard.press('Enter');
  await page.getByText('1.0 is read as v1.0.3.').waitFor();
  expect(await page.innerText(':focus')).toBe('Upgrade from v1.0.3 to v1.1.1');
});

test('a widget whose script fails says so, and a reload retries it', async () => {
  const page = await openPage(CHANGE_PATH);
  await page.route(/\/(?:am-i-fixed|upgrade)\.[\w-]+\.js$/, (route) => route.abort());
  await page.getByText('Am I fixed?').click();
  await page.getByRole('link', { name: 'Reload' }).waitFor();

  await page.goto(`${(await getSampleSite()).url}compare/?from=v1.0.0&to=v1.0.1`);
  await page.getByRole('link', { name: 'Reload' }).waitFor();
  expect(await page.isVisible('.picker')).toBe(false);
  await page.unrouteAll();
  await page.getByRole('link', { name: 'Reload' }).click();
  await page.getByRole('heading', { name: 'Upgrade from v1.0.0 to v1.0.1' }).waitFor();
});

test('"Am I fixed?" can be retried, and resolves a typed version', async () => {
  const page = await openPage(CHANGE_PATH);
  await page.route('**/data/releases.json', (route) => route.fulfill({ status: 503 }), { times: 1 });
  await page.getByText('Am I fixed?').click();
  await page.getByRole('button', { name: 'Try again' }).press('Enter');
  await page.locator('select:focus').waitFor();
  await page.getByLabel('Or type it').fill('1.1.1-vendor.3');
  await page.getByText('v1.1.1 has it.').waitFor();
  await page.getByLabel('Or type it').fill('9.9');
  await page.keyboard.press('Enter');
  await page.getByText('There is no release 9.9.').waitFor();
});

test('reload and back restore the scroll position and the open folds of a comparison', async () => {
  const page = await openPage('compare/?from=v1.0.3&to=v1.2.1');
  const expectRestored = async () => {
    await page.locator('#already-running details[open]').waitFor();
    await expect.poll(() => page.evaluate('scrollY')).toBe(900);
  };
  await page.getByText('Show them').click();
  await page.evaluate('scrollTo(0, 900)');
  await page.reload();
  await expectRestored();
  await page.goto(`${(await getSampleSite()).url}about/`);
  await page.goBack();
  await expectRestored();
});

test('an audit can be filtered, and without JavaScript it says that it is not', async () => {
  const page = await openPage('audit/v1.1.0/?q=legacy-drain');
  await page.getByText(/^Showing 1 of \d+ changes\.$/).waitFor();
  expect(await page.locator('.ledger > li:visible').allInnerTexts()).toEqual([expect.stringContaining('#1120')]);
  await page.selectOption('[name=kind]', 'bug');
  await page.getByText(/^Showing 0 of/).waitFor();

  const staticPage = await openPage('releases/v1.1.0/?kind=bug', { javaScriptEnabled: false });
  expect(await staticPage.innerText('main')).toContain('any filter in this URL is ignored');
  expect(await getListedIds(staticPage, 'main')).toContain('1120');
});
