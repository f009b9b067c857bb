import { expect, onTestFinished, test } from 'vitest';
import { serveSite } from '../../src/cli/serve-site.ts';
import { findAccessibilityViolations } from '../support/accessibility.ts';
import { useBrowser } from '../support/browser-page.ts';
import { BASE, buildTestSite } from '../support/built-site.ts';
import { runCli } from '../support/cli.ts';
import { Repo } from '../support/repo.ts';

const openPage = useBrowser();

test('release pages, the upgrade view and Markdown show dependency changes as text', async () => {
  const repo = new Repo();
  const releases = {
    'v1.0.0': { parser: '2.0.0' },
    'v1.1.0': { parser: '3.0.0', temporary: '1.0.0' },
    'v1.2.0': { parser: '1.0.0', '@acme/<b>': '`1`' },
  };
  for (const [tag, dependencies] of Object.entries(releases)) {
    repo.commit(`Prepare ${tag}`, { files: { 'package.json': JSON.stringify({ dependencies }) } });
    repo.tag(tag);
  }
  const site = await buildTestSite([repo.path]);
  expect(site.text('releases/v1.1.0')).toContain(
    '1 added, 1 changed Added temporary 1.0.0 Changed parser 2.0.0 → 3.0.0',
  );
  expect(site.html('releases/v1.0.0')).not.toContain('id="dependency-changes"');

  const server = await serveSite(site.directory, { base: BASE });
  onTestFinished(server.close);
  const page = await openPage(`${server.url}compare/?from=v1.0.0&to=v1.2.0`, {
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  expect(await page.textContent('.callout.dependency-changes')).toBe(
    'A dependency is downgraded: parser 2.0.0 → 1.0.0.',
  );
  expect(await page.isVisible('#dependency-changes ul')).toBe(false);
  await page.click('#dependency-changes summary');
  expect(await page.locator('#dependency-changes li').allTextContents()).toEqual([
    'parser 2.0.0 → 1.0.0',
    '@acme/<b> `1`',
  ]);
  expect(await findAccessibilityViolations(page)).toEqual([]);

  const exportMarkdown = async (...args: string[]) =>
    (await runCli(['export', repo.path, '--format', 'markdown', ...args], { cwd: site.cwd })).stdout;
  const markdown = await exportMarkdown('--from', 'v1.0.0', '--to', 'v1.2.0');
  expect(markdown).toContain(
    '### Downgraded\n\n- `parser`: `2.0.0` → `1.0.0`\n\n### Added\n\n- `@acme/<b>`: `` `1` ``',
  );
  await page.click('#copy button');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(markdown);
  expect(await exportMarkdown('--to', 'v1.2.0')).toContain('### Removed\n\n- `temporary`: `1.0.0`');

  await page.route('**/data/dependencies-*', (route) => route.fulfill({ status: 503 }));
  await page.reload();
  await page.getByText('The dependency changes could not be loaded.').waitFor();
  expect(await page.isVisible('#gained')).toBe(true);
  await page.unrouteAll();
  await page.getByRole('button', { name: 'Try again' }).click();
  await page.waitForSelector('#dependency-changes');
});
