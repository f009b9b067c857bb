import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { serveSite } from '../../src/cli/serve-site.ts';
import { findAccessibilityViolations } from '../support/accessibility.ts';
import { useBrowser } from '../support/browser-page.ts';
import { BASE, buildTestSite } from '../support/built-site.ts';
import { createChangelogRepo } from '../support/changelog-repo.ts';

const openPage = useBrowser();

test('pages, feeds and the upgrade view list the notes of a changelog', async () => {
  const filler = Array.from({ length: 400 }, (_, index) => `- Filler ${index}: ${'lorem ipsum '.repeat(45)}`);
  const repo = createChangelogRepo(`### Documentation\n\n${filler.join('\n')}\n- The last note.\n`);
  const site = await buildTestSite([repo.path], {
    'content/releases/v1.1.0.mdx': `---\nknownIssues:\n  - title: Slow start\n---\n\nA **bold** {1 + 1} [step](/security/).\n`,
  });
  expect(site.status, site.stderr).toBe(0);
  const { url, close } = await serveSite(site.directory, { base: BASE });
  onTestFinished(close);

  const page = await openPage(`${url}releases/v1.1.0/`);
  expect(await page.innerText('main')).toMatch(
    /Highlights[^]*Known issues[^]*A calm release\.[^]*Notes from CHANGELOG.md/,
  );
  const shared = page.locator('.entries > li', { hasText: 'Queues can be paused' });
  expect(await shared.innerText()).toMatch(/^#1\s+Queues can be paused\.\s+#2 · @ada · Node$/);
  expect(await page.innerText('#security')).toContain('Tokens leak');
  expect(await findAccessibilityViolations(page)).toEqual([]);

  expect(site.html('releases/v1.1.0')).not.toContain('The last note');
  const anchor = /<li id="(note-[^"]+)"[^>]*><div class="prose"><p>The last note/.exec(
    site.html('releases/v1.1.0/2'),
  )![1];
  const linkedPage = await openPage(`${url}releases/v1.1.0/#${anchor}`);
  expect(await linkedPage.innerText(':target')).toContain('The last note.');

  expect(site.text('pr/3')).toMatch(
    /Release notes in v1.1.0 Retries back off\. Timeouts are logged\..*as first written Raw wording\./,
  );
  expect(site.text('security')).toMatch(/CVE-2099-4242.*Tokens leak.*v1\.1\.0/);
  expect(site.text('audit/v1.1.0')).toMatch(/403 notes in its changelog could not be linked/);

  const feed = readFileSync(join(site.directory, 'feeds/releases.xml'), 'utf8');
  expect(feed).toMatch(/Highlights.*bold.*https:\/\/example.org\/docs\/security\/.*Slow start.*A calm release/s);
  expect(feed).not.toContain('knownIssues');

  const upgrade = await openPage(`${url}compare/?from=v1.0.0&to=v1.1.0`);
  await upgrade.waitForSelector('#gained');
  expect(await upgrade.locator('#gained li', { hasText: 'Queues can be paused' }).count()).toBe(1);
  expect(await upgrade.locator('#gained a[href$="/pr/2/"]').count()).toBe(1);
  expect(await upgrade.locator('#gained li', { hasText: 'The last note' }).getByRole('link').getAttribute('href')).toBe(
    `${BASE}releases/v1.1.0/#${anchor}`,
  );
});

test('the contents, the chart and the filter of a list agree', async () => {
  const page = await openPage('releases/v1.2.0/');
  await page.waitForSelector('.filters option[data-name]', { state: 'attached' });
  const getCount = async (selector: string, hasText: string) =>
    Number(/(\d+)\)?\s*$/.exec((await page.locator(selector, { hasText }).textContent())!)![1]);
  expect(await getCount('.bars li', 'Storage')).toBe(await getCount('[name="sig"] option', 'Storage'));
  await page.selectOption('[name="kind"]', 'uncategorized');
  expect(await page.locator('.entries > li:not([hidden])').count()).toBe(
    await getCount('[name="kind"] option', 'Uncategorized'),
  );

  const sigPage = await openPage('sigs/storage/');
  const noteCount = await sigPage.locator('.entries > li:not([data-other])').count();
  expect(await sigPage.innerText('header.release')).toContain(` ${noteCount} notes `);
});
