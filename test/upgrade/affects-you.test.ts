import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findAccessibilityViolations } from '../support/accessibility.ts';
import { useBrowser } from '../support/browser-page.ts';
import { runCli } from '../support/cli.ts';
import { createTempDirectory, writeFiles } from '../support/repo.ts';
import { getSampleSite } from '../support/sample-site.ts';

const openPage = useBrowser();
const COMMAND = 'tide-worker --legacy-drain --token=swordfish <b>\n';
const MANIFEST = 'apiVersion: flows/v1beta1\nkind: Workflow\nmetadata:\n  name: nightly\nenv:\n  - name: NO_PROXY\n';

async function runExport(cwd: string, args: string[], input = '') {
  const { repository } = await getSampleSite();
  return runCli(['export', repository, '--from', '1.0.0-vendor.2', '--to', 'latest', ...args], { cwd, input });
}

test('the view lists what pasted text and dropped files use, sends nothing, and copies what the export says', async () => {
  const page = await openPage('compare/?from=v1.0.0&to=v1.2.1', { permissions: ['clipboard-read', 'clipboard-write'] });
  const [panel, url] = [page.locator('#affects-you'), page.url()];
  expect(await panel.innerText()).toMatch(/Nothing leaves your browser.*No match is no guarantee/);
  await page.waitForLoadState('networkidle');
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));

  await panel.getByRole('textbox').fill(COMMAND);
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'job.yaml'));
    return transfer;
  }, MANIFEST);
  await panel.dispatchEvent('drop', { dataTransfer });
  await panel.getByText('in job.yaml:6').first().waitFor();
  expect(await panel.locator('h3').allInnerTexts()).toEqual(['Removed or deprecated 3', 'Changed 1']);
  expect(await panel.innerText()).toContain(`--legacy-drain in line 1: ${COMMAND.trim()}`);
  expect([page.url(), requests]).toEqual([url, []]);
  expect(await findAccessibilityViolations(page)).toEqual([]);

  await page.getByRole('button', { name: 'Copy as Markdown' }).click();
  await page.getByText('Copied.').waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  const { repository } = await getSampleSite();
  const file = join(writeFiles(createTempDirectory(), { 'job.yaml': MANIFEST }), 'job.yaml');
  const { stdout } = await runExport(repository, ['--format', 'markdown', '--uses', '-', '--uses', file], COMMAND);
  expect(copied).toContain('`tide-worker --legacy-drain --token=***');
  expect(copied).toBe(stdout.replaceAll(/ in \S+job\.yaml/g, ' in job.yaml'));

  await page.selectOption('[name=from]', 'v1.1.3');
  await page.getByRole('button', { name: 'Compare' }).click();
  await panel.getByRole('heading', { name: 'Removed or deprecated 2' }).waitFor();
  await panel
    .locator('input')
    .setInputFiles({ name: 'big', mimeType: 'text/plain', buffer: Buffer.alloc(5 * 2 ** 20) });
  await panel.getByText('over the limit of 5 MB').waitFor();
  expect(await panel.locator('li').count()).toBe(0);
});

test('--uses reads directories with hidden and UTF-16 files, and exports no secret', async () => {
  const cwd = writeFiles(createTempDirectory(), {
    'site/.env': Buffer.from('\ufeffNO_PROXY=swordfish\r\n', 'utf16le'),
    'site/bin/run.sh': COMMAND,
    'site/logo.png': Buffer.from([0x89, 0, 0]),
    'site/node_modules/a.yaml': MANIFEST,
  });
  const { stdout, stderr } = await runExport(cwd, ['--format', 'json', '--uses', 'site']);
  const { upgrade } = JSON.parse(stdout);
  expect(upgrade).toMatchObject({ from: 'v1.0.0', to: 'v1.2.1', affectsYou: ['1120', '1310', '1248'] });
  expect(upgrade.matches[2].uses).toEqual([
    { name: 'NO_PROXY', file: 'site/.env', lineNumber: 1, line: 'NO_PROXY=***' },
  ]);
  expect(stdout).not.toContain('swordfish');
  expect(stderr).toMatch(/skipped 1 binary file[^]*latest is read as v1.2.1/);
});

test.each([
  [['json', '--uses', 'site', '--out', 'site/run.sh'], 1, 'would overwrite an input'],
  [['json', '--uses', 'site', '--uses', 'big.txt'], 1, 'with big.txt, the input is over the limit of 5 MB'],
  [['json', '--uses', 'missing'], 1, 'missing does not exist'],
  [['notes-json', '--uses', 'site'], 2, '--uses needs --format json'],
])('--format %j is refused', async (args, expectedStatus, message) => {
  const cwd = writeFiles(createTempDirectory(), { 'site/run.sh': COMMAND, 'big.txt': 'a'.repeat(5 * 2 ** 20) });
  const { status, stderr } = await runExport(cwd, ['--format', ...args]);
  expect(stderr).toContain(message);
  expect([status, readFileSync(join(cwd, 'site/run.sh'), 'utf8')]).toEqual([expectedStatus, COMMAND]);
});
