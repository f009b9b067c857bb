import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { findAccessibilityViolations } from '../support/accessibility.ts';
import { launchBrowser } from '../support/browser.ts';
import { getSampleSite } from '../support/sample-site.ts';

let browser: Browser;
beforeAll(async () => void (browser = await launchBrowser()));
afterAll(() => browser.close());

/** Each kind of page, with what shows that its script has drawn it. */
const PAGES = [
  ['', 'h1'],
  ['releases/', 'h1'],
  ['releases/v1.1.1/', 'h1'],
  ['releases/v1.2.0/', 'h1'],
  ['releases/unreleased/', 'h1'],
  ['sigs/', 'h1'],
  ['sigs/storage/', 'h1'],
  ['pr/1260/', 'h1'],
  ['pr/1230/', 'h1'],
  ['about/', 'h1'],
  ['404.html', 'h1'],
  ['security/', 'h1'],
  ['audit/v1.2.1/', 'h1'],
  ['compare/?from=v1.0.3&to=v1.1.2', '#gained'],
  ['search/?q=journal', 'ol[aria-label="Search results"] li'],
];

const LOOKS = [
  ['light', 1280],
  ['dark', 390],
] as const;

test.each(PAGES)('/%s is accessible, fits the window and loads without an error', async (path, drawn) => {
  const { url } = await getSampleSite();
  await using page = await browser.newPage();
  const errors: string[] = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(url + path);
  await page.waitForSelector(drawn);
  for (const [colorScheme, width] of LOOKS) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    expect([...errors, ...(await findAccessibilityViolations(page))], `${colorScheme} at ${width} px`).toEqual([]);
  }
});

test('the first press of Tab offers to skip to the content', async () => {
  await using page = await browser.newPage();
  await page.goto(`${(await getSampleSite()).url}pr/1131/`);
  await page.keyboard.press('Tab');
  expect((await page.getByText('Skip to content').boundingBox())?.y).toBeGreaterThanOrEqual(0);
  await page.keyboard.press('Enter');
  await page.keyboard.press('Tab');
  expect(await page.locator('main :focus').innerText()).toBe('@sample-heron');
});
