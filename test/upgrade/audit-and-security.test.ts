import { expect, test } from 'vitest';
import { fixWithGap, noteIsMissing, noteIsNone, revert, revertedFeature } from '../../scripts/sample/named-changes.ts';
import { buildTestSite } from '../support/built-site.ts';
import { runCli } from '../support/cli.ts';
import { useBrowser } from '../support/browser-page.ts';
import { formatNoteBlock, Repo } from '../support/repo.ts';
import { getSampleSite } from '../support/sample-site.ts';

const openPage = useBrowser();
const openWithoutJavaScript = (url: string) => openPage(url, { javaScriptEnabled: false });

test("a release's audit lists each of its merges once", async () => {
  const { stdout } = await runCli(['export', '--format', 'json'], { cwd: (await getSampleSite()).repository });
  const { changes } = JSON.parse(stdout).releases.find(({ tag }: { tag: string }) => tag === 'v1.0.0');
  const page = await openWithoutJavaScript('releases/v1.0.0/');
  await page.getByRole('link', { name: 'Audit', exact: true }).click();
  const links = await page.locator('.ledger:not(.gaps) > li > a').all();
  const ids = await Promise.all(links.map(async (link) => (await link.getAttribute('href'))!.split('/').at(-2)));
  expect(ids.sort()).toEqual(changes.sort());
  expect(await page.innerText('#missing')).toContain(noteIsMissing.title);
  expect(await page.innerText('#needs-none')).toContain(noteIsNone.title);

  const reverted = await (await openWithoutJavaScript('audit/v1.1.0/')).locator('#reverted li > a').allInnerTexts();
  expect(reverted).toEqual([`#${revertedFeature.pr}`, `#${revert.pr}`]);
});

test.each(['unreleased', 'v1.0.3', 'v1.1.3'])('the audit of %s lists the fix that skipped a line', async (name) => {
  const gaps = await (await openWithoutJavaScript(`audit/${name}/`)).locator('#backport-gaps li').allInnerTexts();
  expect(gaps).toEqual([expect.stringMatching(`^#${fixWithGap.pr}[^]*In v1.0.3. Not in v1.1.3.$`)]);
});

test('the security page lists the fixed version of a CVE for every release line', async () => {
  const page = await openWithoutJavaScript('security/');
  const advisory = page.locator('.advisories > li', { hasText: 'CVE-2099-10001' });
  expect(await advisory.locator('dt').allInnerTexts()).toEqual(['Line', '1.0', '1.1', '1.2']);
  expect(await advisory.locator('dd').allInnerTexts()).toEqual(['Fixed in', 'v1.0.2', 'v1.1.1', 'v1.2.0']);
});

test("a map's CVE description is rendered as sanitized Markdown", async () => {
  const repo = new Repo();
  repo.commit('Start');
  repo.pr(1, 'Change 1', { body: formatNoteBlock('Paths stay in their folder.') });
  const description = '**Affected:** <script>{x}</script> since #1';
  const cve = { id: 'CVE-2099-1111', title: 'A <b> escapes', description, score: 6.4, rating: 'Medium' };
  const site = await buildTestSite([repo.path, '--maps', 'maps'], {
    'maps/1.yaml': JSON.stringify({ pr: 1, datafields: { cve } }),
  });
  for (const path of ['security', 'pr/1']) {
    expect(site.html(path)).toMatch(
      /A &lt;b&gt; escapes.*<strong>Affected:<\/strong> &[^;]+;script.*<a href="\/docs\/pr\/1\/">#1/s,
    );
  }
  expect(site.text('security')).toMatch(/Medium 6.4.*No release has the fix yet/);
});
