import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { launchBrowser } from './browser.ts';
import { getSampleSite } from './sample-site.ts';

/**
 * Launches one browser per test file. Returns a function that opens a URL (relative to the sample site) in a new page.
 */
export function useBrowser() {
  let browser: Browser;
  beforeAll(async () => void (browser = await launchBrowser()));
  afterAll(() => browser.close());
  return async (url: string, options: BrowserContextOptions = {}) => {
    const page = await browser.newPage(options);
    onTestFinished(() => page.close());
    // A dev server compiles a page on its first request, which is slow on a busy machine.
    page.setDefaultTimeout(100_000);
    await page.goto(url.startsWith('http') ? url : (await getSampleSite()).url + url);
    return page;
  };
}

/** Returns the sorted IDs of the changes in `scope` that no filter hides, including collapsed ones. */
export const getListedIds = (page: Page, scope: string) =>
  page.$$eval(`${scope} .entries > li:not([hidden]) > a`, (links) =>
    links.map((link) => (link as HTMLAnchorElement).pathname.split('/').at(-2)!).sort(),
  );
