import { describe, expect, test } from 'vitest';
import { accentedWords, batch } from '../../scripts/sample/named-changes.ts';
import { findAccessibilityViolations } from '../support/accessibility.ts';
import { getListedIds, useBrowser } from '../support/browser-page.ts';

const openPage = useBrowser();
const BATCH_IDS = batch.map(({ pr }) => String(pr));

async function openFilterablePage(url: string, options = {}) {
  const page = await openPage(url, options);
  await page.waitForSelector('.filters option[data-name]', { state: 'attached' });
  return page;
}

describe.each(['compare/?from=v1.0.0&to=v1.1.0&', 'releases/v1.1.0/?'])('on /%s', (url) => {
  test('filters combine, and are stored in the URL and the browser history', async () => {
    const page = await openFilterablePage(url);
    const getVisibleIds = () => getListedIds(page, 'main');
    const allIds = await getVisibleIds();
    const otherCount = await page.locator('[data-other]').count();
    await page.selectOption('[name="sig"]', 'cli');
    const sigIds = await getVisibleIds();
    await page.selectOption('[name="kind"]', 'feature');
    const kindIds = await getVisibleIds();
    await page.getByLabel('Text').pressSequentially('HISTORY output');
    expect(await getVisibleIds()).toEqual(BATCH_IDS);
    expect(kindIds.length).toBeLessThan(sigIds.length);
    expect(sigIds.length).toBeLessThan(allIds.length);
    expect(page.url()).toMatch(/sig=cli&kind=feature&q=HISTORY\+output$/);
    expect(await page.innerText('.filters output')).toBe(
      `Showing 3 of ${allIds.length - otherCount} notes and ${otherCount} other changes.`,
    );
    expect(await page.getByRole('heading', { name: /^Feature/ }).innerText()).toMatch(/3 of \d+/);
    expect(await page.getByRole('heading', { name: /^Bug/ }).count()).toBe(0);
    expect(await findAccessibilityViolations(page)).toEqual([]);

    await page.goBack();
    await expect.poll(getVisibleIds).toEqual(kindIds);
    expect(await page.getByLabel('Text').inputValue()).toBe('');
    await page.goBack();
    await expect.poll(getVisibleIds).toEqual(sigIds);
    await page.goForward();
    await page.goForward();
    await page.reload();
    await expect.poll(getVisibleIds).toEqual(BATCH_IDS);

    await page.getByRole('button', { name: 'Clear filters' }).press('Enter');
    expect(await getVisibleIds()).toEqual(allIds);
    expect(await page.getAttribute(':focus', 'name')).toBe('q');
  });

  test('the text filter ignores diacritics, and a value without matches stays selected', async () => {
    const page = await openFilterablePage(`${url}q=zurich+sao`);
    expect(await getListedIds(page, 'main')).toEqual([String(accentedWords.pr)]);
    const emptyPage = await openFilterablePage(`${url}area=nowhere`);
    expect(await getListedIds(emptyPage, 'main')).toEqual([]);
    expect(await emptyPage.locator('[name="area"] :checked').textContent()).toBe('nowhere (0)');
  });
});

test('filters by area, and copies only the visible entries', async () => {
  const permissions = ['clipboard-read', 'clipboard-write'];
  const page = await openFilterablePage('compare/?from=v1.1.0&to=v1.2.0&area=security', { permissions });
  expect(await getListedIds(page, 'main')).toEqual(['1230']);
  expect(await page.isVisible('#lost')).toBe(true);
  await page.getByRole('button', { name: 'Copy as Markdown' }).click();
  await page.getByText('Copied.').waitFor();
  expect((await page.evaluate(() => navigator.clipboard.readText())).match(/\[#\d+\]/g)).toEqual(['[#1230]']);
});

test.each(['inferred', '@sample-'])('the text filter ignores %j in the credits line', async (text) => {
  const page = await openFilterablePage(`releases/v1.2.0/?q=${text}`);
  expect(await page.locator('.entries > li > p', { hasText: text }).count()).toBeGreaterThan(0);
  expect(await getListedIds(page, 'main')).toEqual([]);
});

test('an "inferred" marker is no tab stop, and shows its reason on a click', async () => {
  const page = await openPage('releases/v1.2.0/', { javaScriptEnabled: false });
  const marker = page.locator('.entries .inferred').first();
  const getTooltip = () => marker.evaluate((element) => getComputedStyle(element, '::after').content);
  expect(await getTooltip()).toBe('none');
  expect(await marker.evaluate((element) => element.tabIndex)).toBe(-1);
  await marker.click();
  expect(await getTooltip()).toContain((await marker.getAttribute('title'))!.replaceAll('"', '\\"'));
});

test('expands a collapsed group that contains the only match', async () => {
  const page = await openFilterablePage('releases/v1.0.0/?q=1074');
  expect(await page.getByText('Raise the default heartbeat interval').isVisible()).toBe(true);
});

test('without JavaScript a release page has its entries and no filter bar', async () => {
  const page = await openPage('releases/v1.1.0/?sig=cli', { javaScriptEnabled: false });
  expect(await page.isVisible('.filters')).toBe(false);
  expect(await page.getByText('Calendars named after places').isVisible()).toBe(true);
});
