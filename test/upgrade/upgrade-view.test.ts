import { expect, test } from 'vitest';
import { serveSite } from '../../src/cli/serve-site.ts';
import { branchOnly, fixWithGap, securityFix, urgent } from '../../scripts/sample/named-changes.ts';
import { findAccessibilityViolations } from '../support/accessibility.ts';
import { BASE, buildTestSite } from '../support/built-site.ts';
import { runCli } from '../support/cli.ts';
import { getListedIds, useBrowser } from '../support/browser-page.ts';
import { Repo } from '../support/repo.ts';
import { getSampleSite } from '../support/sample-site.ts';

const openPage = useBrowser();
const CLIPBOARD_OPTIONS = { permissions: ['clipboard-read', 'clipboard-write'] };

async function openComparison(query: string, options = {}) {
  const page = await openPage(`compare/?${query}`, options);
  await page.waitForSelector('#gained, [role="alert"]');
  return page;
}

async function runExport(format: string, from: string, to: string) {
  const { repository: cwd } = await getSampleSite();
  return (await runCli(['export', '--format', format, '--from', from, '--to', to], { cwd })).stdout;
}

test.each([
  ['a minor upgrade', 'v1.0.3', 'v1.1.2'],
  ['several hops', 'v1.0.1', 'v1.2.1'],
  ['a patch that reverts', 'v1.1.1', 'v1.1.2'],
  ['a downgrade', 'v1.2.1', 'v1.1.3'],
  ['prereleases', 'v1.2.0-alpha.0', 'v1.2.0-rc.1'],
])('for %s, the sections and the copied Markdown match the export', async (_, from, to) => {
  const [page, json, markdown] = await Promise.all([
    openComparison(`from=${from}&to=${to}`, CLIPBOARD_OPTIONS),
    runExport('json', from, to),
    runExport('markdown', from, to),
  ]);
  const { upgrade } = JSON.parse(json);
  expect(upgrade.gained.length).toBeGreaterThan(0);
  expect(await getListedIds(page, '#gained')).toEqual(upgrade.gained.sort());
  expect(await getListedIds(page, '#already-running')).toEqual(upgrade.alreadyRunning.sort());
  expect(await getListedIds(page, '#lost')).toEqual(upgrade.lost.sort());
  expect(await page.getByLabel('From').inputValue()).toBe(from);

  await page.getByRole('button', { name: 'Copy as Markdown' }).click();
  await page.getByText('Copied.').waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(markdown);
});

test('the copied Markdown has the warnings, the route, the known issues and the filters of the screen', async () => {
  const page = await openComparison('from=v1.0.3&to=v1.1.3&kind=bug', CLIPBOARD_OPTIONS);
  const copyComparison = async (from: string, to: string) => {
    await page.selectOption('[name=from]', from);
    await page.selectOption('[name=to]', to);
    await page.getByRole('button', { name: 'Compare' }).click();
    await page.getByRole('button', { name: 'Copy as Markdown' }).click();
    await page.getByText('Copied.').waitFor();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  const markdown = await copyComparison('v1.0.3', 'v1.1.3');
  expect(markdown).toContain(
    '> **v1.1.3 lacks 1 fix that v1.0.3 has.** The smallest release that loses none is v1.2.0.',
  );
  expect(markdown).toContain(`> **Filtered:** Kind "Bug". ${await page.innerText('output')}`);
  expect(markdown).toContain('## Known Issues in v1.1.3\n\n- Nightly schedules fire twice');
  expect(markdown).toContain('(not on 1.1; back in v1.2.0)');
  expect(await copyComparison('v1.0.0', 'v1.2.1')).toMatch(/## The Way There\n\n.+\n\n- v1.0.0 to v1.1.3: \d+ changes/);
  expect(await copyComparison('v1.2.1', 'v1.1.3')).toMatch(/^# Downgrade from v1.2.1 to v1.1.3\n\n> \*\*This is a/);
});

test('shows the release that restores a lost fix, and the smallest lossless upgrade', async () => {
  const page = await openComparison('from=v1.0.3&to=v1.1.3');
  expect(await getListedIds(page, '#lost')).toEqual([String(fixWithGap.pr)]);
  expect(await page.innerText('#lost')).toContain('not on 1.1; back in v1.2.0');
  expect(await getListedIds(page, '#only-on-your-line')).toContain(String(branchOnly.pr));
  expect(await page.innerText('#known-issues')).toContain('Nightly schedules fire twice');
  expect(await page.innerText('#known-issues')).not.toContain('IPv6');

  await page.locator('#safer').getByRole('link', { name: 'v1.2.0' }).click();
  await page.getByRole('heading', { name: 'Upgrade from v1.0.3 to v1.2.0' }).waitFor();
  expect(await page.locator('#safer, #lost li').count()).toBe(0);
});

test('security and urgent notes are listed first, and per upgrade step', async () => {
  const page = await openComparison('from=v1.0.0&to=v1.2.1');
  expect((await page.locator('#gained h3').allInnerTexts()).slice(0, 2)).toEqual([
    'Security 1',
    'Urgent upgrade notes 2',
  ]);
  expect(await page.locator('.hops > li > a').allInnerTexts()).toEqual(['v1.0.0 to v1.1.3', 'v1.1.3 to v1.2.1']);
  expect(await getListedIds(page, '.hops > :first-child')).toEqual([urgent.pr, securityFix.pr].map(String));
  await page.locator('.hops summary').first().click();
  expect(await findAccessibilityViolations(page)).toEqual([]);
});

test.each([
  ['from=v1.2.0&to=v1.1.0', 'This is a downgrade. v1.1.0 is lower than v1.2.0'],
  ['from=v1.1.0&to=v1.1.0', 'nothing changes. See the upgrade to v1.2.1.'],
  ['from=v1.0.33&to=v1.1.0', 'There is no release v1.0.33. Did you mean v1.0.3 to v1.1.0?'],
  ['from=<b>x</b>&to=v1.1.0', 'There is no release <b>x</b>.'],
  ['from=1.0.3&to=%201.1.0', 'Upgrade from v1.0.3 to v1.1.0'],
  ['from=v1.0.1-gke.3&to=latest', 'v1.0.1-gke.3 is read as v1.0.1. latest is read as v1.2.1.'],
  ['from=v1.1.0', 'Upgrade from v1.1.0 to v1.2.1'],
  ['to=v1.1.2', 'Upgrade from v1.1.1 to v1.1.2'],
])('?%s shows the expected heading or notice', async (query, expectedText) => {
  expect(await (await openComparison(query)).innerText('main')).toContain(expectedText);
});

test('supports keyboard and history navigation from the home page to an upgrade', async () => {
  const page = await openPage('');
  const waitForHeading = (name: string) => page.getByRole('heading', { name }).waitFor();
  await page.getByLabel('From').focus();
  for (const key of ['ArrowDown', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await waitForHeading('Upgrade from v1.1.2 to v1.2.1');

  await page.locator('select[name="to"]').focus();
  for (const key of ['ArrowDown', 'Tab', 'Enter']) await page.keyboard.press(key);
  await waitForHeading('Upgrade from v1.1.2 to v1.2.0');
  expect(await page.title()).toMatch(/^Upgrade from v1.1.2 to v1.2.0 · /);
  expect(await page.innerText(':focus')).toBe('Compare');

  await page.goBack();
  await waitForHeading('Upgrade from v1.1.2 to v1.2.1');
  expect(await page.inputValue('select[name="to"]')).toBe('v1.2.1');
  await page.goForward();
  await waitForHeading('Upgrade from v1.1.2 to v1.2.0');
});

test('shows an error if its data fails to load, and can retry', async () => {
  const page = await openPage('compare/');
  await page.route('**/data/changes-*', (route) => route.fulfill({ status: 503 }));
  await page.waitForLoadState('networkidle');
  await page.getByRole('button', { name: 'Compare' }).click();
  expect(await page.getByRole('alert').innerText()).toContain('could not be loaded');
  await page.unrouteAll();
  await page.getByRole('button', { name: 'Try again' }).click();
  await page.waitForSelector('#gained li');
});

test('shows a notice if JavaScript is disabled', async () => {
  const page = await openPage('compare/?from=v1.0.0&to=v1.1.0', { javaScriptEnabled: false });
  expect(await page.innerText('main')).toContain('This page needs JavaScript');
  expect(await page.isVisible('.picker')).toBe(false);
});

test('falls back to a textarea if the Clipboard API is unavailable', async () => {
  const page = await openComparison('from=v1.1.1&to=v1.1.2');
  await page.evaluate('delete Navigator.prototype.clipboard');
  await page.getByRole('button', { name: 'Copy as Markdown' }).click();
  expect(await page.inputValue('textarea:focus')).toMatch(/^# Upgrade from v1.1.1 to v1.1.2/);
});

test('compares the tags of a monorepo without notes, within a series and across two', async () => {
  const repo = new Repo();
  repo.commit('Start');
  for (const [index, tag] of ['@kit/core@1.0.0', 'cli/v3.1.0+b2', '@kit/core@1.1.0'].entries()) {
    repo.pr(index + 1, `Keep <T> & {x} in part ${index + 1}`);
    repo.tag(tag);
  }
  const { url, close } = await serveSite((await buildTestSite([repo.path])).directory, { base: BASE });
  try {
    const page = await openPage(`${url}compare/?from=@kit/core@1.0.0&to=@kit/core@1.1.0`);
    expect(await page.innerText('#gained')).toContain('Keep <T> & {x} in part 3');
    expect(await getListedIds(page, '#gained')).toEqual(['2', '3']);

    await page.goto(`${url}compare/?from=@kit/core@1.0.0&to=cli/v3.1.0+b2`);
    await page.getByText('different series').waitFor();
    expect(await getListedIds(page, '#gained')).toEqual(['2']);
  } finally {
    await close();
  }
});
