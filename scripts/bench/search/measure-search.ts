import type { Socket } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import type { Browser, Page } from 'playwright-core';
import { MergebookError } from '../../../src/model/errors.ts';

const RESULTS_SELECTOR = 'main ol[aria-label="Search results"]';

export interface SearchCost {
  /** Milliseconds from DOMContentLoaded to the first results. */
  search: number;
  /** Milliseconds from navigation start to the first results. */
  page: number;
  /** Bytes transferred until the result list is complete. */
  bytes: number;
}

/** Runs in the page before its own scripts. */
function markFirstResults(selector: string): void {
  new MutationObserver((_, observer) => {
    if (!document.querySelector(`${selector}[aria-busy=false], ${selector} > li`)) return;
    performance.mark('listed');
    observer.disconnect();
  }).observe(document, { subtree: true, attributes: true, childList: true });
}

function readTimings(): Omit<SearchCost, 'bytes'> {
  const page = performance.getEntriesByName('listed')[0]?.startTime ?? NaN;
  const [document] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return { page, search: page - (document?.domContentLoadedEventStart ?? NaN) };
}

/** Opens `url` with an empty cache. Bytes are counted at the server, to include requests from workers. */
export async function measureColdSearch(browser: Browser, url: string, sockets: Set<Socket>): Promise<SearchCost> {
  const page = await browser.newPage();
  await page.addInitScript(markFirstResults, RESULTS_SELECTOR);
  const deadline = performance.now() + 60_000;
  sockets.clear();
  await page.goto(url, { waitUntil: 'commit' });
  // Poll instead of `waitForSelector`, which would inject Playwright's scripts during the measurement.
  while (
    !(await page.evaluate(
      (selector) => document.querySelector(`${selector}[aria-busy=false]`) !== null,
      RESULTS_SELECTOR,
    ))
  ) {
    if (performance.now() > deadline) throw new MergebookError(`${url} rendered no results within the 60 s timeout.`);
    await setTimeout(100);
  }
  const timings = await page.evaluate(readTimings);
  await page.close();
  return { ...timings, bytes: [...sockets].reduce((sum, socket) => sum + socket.bytesWritten, 0) };
}

/** Enters `text` on an open search page and returns the result URLs. */
export async function getResultUrls(page: Page, text: string): Promise<string[]> {
  await page.fill('main input', text);
  await page.waitForSelector(`${RESULTS_SELECTOR}[aria-busy=false]`, { state: 'attached' });
  return page
    .locator(`${RESULTS_SELECTOR} > li > a`)
    .evaluateAll((links) => links.map((link) => link.getAttribute('href') ?? ''));
}
