import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { launchBrowser } from '../support/browser.ts';
import { getSampleSite } from '../support/sample-site.ts';

// Every page here is read with JavaScript turned off.

let browser: Browser;
let page: Page;
beforeAll(async () => {
  browser = await launchBrowser();
  page = await browser.newPage({ javaScriptEnabled: false });
});
afterAll(() => browser.close());

const open = async (path: string) => page.goto((await getSampleSite()).url + path);
const texts = async (selector: string) =>
  (await page.locator(selector).allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim());
const text = async (selector = 'main') => (await texts(selector)).join(' ');

describe('the home page', () => {
  test('says that the sample is invented, and names the latest release of each line', async () => {
    await open('');
    expect(await text('.hero')).toContain('every change here are invented');
    expect(await text('.latest a')).toBe('v1.2.1');
    expect((await texts('.lines a')).slice(-3)).toEqual(['v1.2.1', 'v1.1.3', 'v1.0.3']);
  });

  test('has a search box and an upgrade picker that are plain forms', async () => {
    await open('');
    await page.getByLabel('Search the history').fill('--legacy-drain');
    await page.keyboard.press('Enter');
    await page.waitForURL('**/notes/search/?q=--legacy-drain');
    await open('');
    await page.locator('[name=from]').selectOption('v1.0.3');
    await page.locator('[name=to]').selectOption('v1.1.2');
    await page.getByRole('button', { name: 'Compare' }).click();
    await page.waitForURL('**/notes/compare/?from=v1.0.3&to=v1.1.2');
  });
});

describe('a change page', () => {
  test('has the note, then each line with the backport that carried it', async () => {
    await open('pr/1230/');
    expect(await text('.callout')).toContain('Fixed CVE-2099-10001');
    expect(await texts('.shipments a')).toEqual(['v1.2.0', 'v1.1.1', '#1232', 'v1.0.2', '#1233']);
  });

  test('tells where a backport was reverted', async () => {
    await open('pr/1260/');
    expect((await texts('.shipments li'))[1]).toMatch(/^v1\.1\.1 .* by backport #1262 Reverted in v1\.1\.2 by #1270$/);
  });

  test.each([
    [1133, 'Release note of #1131 Fixed a bug where an acknowledged job could vanish'],
    [1150, 'Reverted by #1156'],
    [1156, 'Reverts #1150'],
    [1182, 'Tested with #1181, #1183'],
    [1260, 'Backports #1262 (reverted by #1270)'],
    [1071, 'It needs no release note.'],
    [1420, 'No release yet.'],
    [1324, 'SIG Storage By code ownership'],
    [1066, 'Keep <T> and {braces} in job names like a_b_c'],
    [1066, '<script>alert(1)</script>, {curly} or ]]> are printed as typed, at a cost of <10%'],
  ])('of #%i says "%s"', async (pr, words) => {
    await open(`pr/${pr}/`);
    expect(await text()).toContain(words);
  });
});

describe('a release page', () => {
  test('has highlights, security and urgent notes first, and what has no note last and folded', async () => {
    await open('releases/v1.2.0/');
    const ids = await page.locator('.group').evaluateAll((groups) => groups.map(({ id }) => id));
    expect(ids.slice(0, 4)).toEqual(['highlights', 'known-issues', 'security', 'urgent']);
    expect(ids.indexOf('without-note')).toBe(ids.findLastIndex((id) => id.startsWith('kind-')) + 1);
    expect(await text('#highlights')).toContain('within 30 seconds');
    expect(await text('#security')).toMatch(/#1230 .* already in v1\.1\.1, v1\.0\.2/);
    expect(await page.locator('#without-note li').first().isVisible()).toBe(false);
    await page.locator('#without-note summary').click();
    expect(await page.locator('#without-note li').first().isVisible()).toBe(true);
    expect(await texts('header.release nav a')).toEqual(['← v1.1.2', 'v1.2.1 →']);
  });

  test('says of an entry that a later release reverts it', async () => {
    await open('releases/v1.1.1/');
    expect(await text('#kind-bug')).toMatch(/#1262 [^#]* reverted by #1270/);
  });

  test('does not announce what was reverted before it', async () => {
    await open('releases/v1.1.0/');
    expect(await page.content()).not.toContain('runs twice as long as usual');
    expect(await page.locator('#reverted li > a').allTextContents()).toEqual(['#1150', '#1156']);
  });

  test.each([
    ['v1.0.3', []],
    ['v1.1.0', ['Nightly schedules fire twice when daylight saving time ends', 'The proxy cannot reach IPv6 peers']],
    ['v1.1.3', ['Nightly schedules fire twice when daylight saving time ends']],
    ['v1.2.1', []],
  ])('of %s has the known issues that affect it', async (tag, titles) => {
    await open(`releases/${tag}/`);
    expect(await texts('#known-issues b')).toEqual(titles);
  });
});

test('a SIG page has its notes release by release, and its activity and contributors', async () => {
  await open('sigs/storage/');
  expect(await text('h1')).toBe('SIG Storage');
  expect(await texts('[id="in-v1.1.0"] li > a')).toContain('#1131');
  expect(await texts('[id="in-v1.0.1"] li > a')).toContain('#1133');
  expect(await page.locator('.entries > li:not([data-sigs~=storage])').count()).toBe(0);
  expect(await page.locator('.activity rect').count()).toBeGreaterThan(1);
  expect(await text('.bars')).toContain('@sample-heron');
});

test('a missing page gets the 404 page, styled at any depth', async () => {
  expect((await open('pr/999999/deep/'))?.status()).toBe(404);
  expect(await text('h1')).toBe('Page not found');
  expect((await page.getByText('Skip to content').boundingBox())?.y).toBeLessThan(0);
});
