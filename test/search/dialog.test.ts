import { expect, test } from 'vitest';
import { findAccessibilityViolations } from '../support/accessibility.ts';
import { useBrowser } from '../support/browser-page.ts';
import { getResultIds } from '../support/search.ts';

const openPage = useBrowser();

test('search resources load only on first use', async () => {
  const page = await openPage('pr/1131/');
  const getLoadedUrls = () =>
    page.evaluate<string>('performance.getEntriesByType("resource").map(({ name }) => name).join()');
  expect(await getLoadedUrls()).not.toMatch(/pagefind|search|dialog|results/);
  await page.getByRole('link', { name: 'Search' }).click();
  await expect.poll(getLoadedUrls).toMatch(/pagefind/);
});

test.each(['/', 'Control+k', 'Meta+k'])(
  '%s opens the dialog without losing input, and arrow keys select a result',
  async (key) => {
    const page = await openPage('releases/v1.1.0/');
    await page.keyboard.press(key);
    await page.keyboard.type('--legacy-drain');
    await expect.poll(() => getResultIds(page)).toEqual(['1310', '1120']);
    expect(await page.inputValue('dialog input')).toBe('--legacy-drain');
    for (const arrow of ['Down', 'Up', 'Down', 'Down']) await page.keyboard.press(`Arrow${arrow}`);
    await page.keyboard.press('Enter');
    await page.waitForURL('**/notes/pr/1120/');
  },
);

test('Escape restores focus, and Enter navigates to the search page', async () => {
  const page = await openPage('pr/1131/');
  await page.locator('#search-link').press('Enter');
  await page.fill('dialog input', 'power cut');
  await page.keyboard.press('Escape');
  expect(await page.isVisible('dialog')).toBe(false);
  expect(await page.evaluate('document.activeElement.id')).toBe('search-link');
  await page.keyboard.press('/');
  await page.keyboard.press('Enter');
  await page.waitForURL('**/notes/search/?q=power+cut');
  expect((await getResultIds(page))[0]).toBe('1131');
  expect(await page.evaluate('document.activeElement.name')).toBe('q');
});

test('the shortcuts work on a page whose header has no search link', async () => {
  const page = await openPage('about/');
  await page.route('**/about/', async (route) => {
    const body = await (await route.fetch()).text();
    await route.fulfill({ contentType: 'text/html', body: body.replace(/<header[^]*?<\/header>/, '') });
  });
  await page.reload();
  expect(await page.locator('#search-link').count()).toBe(0);
  await page.keyboard.press('/');
  await page.keyboard.type('1131');
  await expect.poll(() => getResultIds(page)).toEqual(['1131']);
  await page.keyboard.press('Enter');
  await page.waitForURL('**/notes/search/?q=1131');
});

test('the / shortcut is ignored in text inputs, and focuses the input on the search page', async () => {
  const page = await openPage('releases/v1.1.0/');
  await page.getByLabel('Text').pressSequentially('a/b');
  expect(await page.getByLabel('Text').inputValue()).toBe('a/b');
  const searchPage = await openPage('search/?q=1131');
  await getResultIds(searchPage);
  await searchPage.keyboard.press('/');
  await searchPage.keyboard.type('1120');
  expect(await getResultIds(searchPage)).toEqual(['1120']);
});

test.each([
  [390, 'light'],
  [1280, 'dark'],
] as const)('is accessible at %i px in %s', async (width, colorScheme) => {
  const page = await openPage('pr/1131/', { viewport: { width, height: 800 }, colorScheme });
  await page.click('#search-link');
  await page.waitForSelector('dialog .tips');
  expect(await findAccessibilityViolations(page)).toEqual([]);
  await page.fill('dialog input', 'fix');
  expect(await getResultIds(page)).toHaveLength(10);
  expect(await findAccessibilityViolations(page)).toEqual([]);
});
