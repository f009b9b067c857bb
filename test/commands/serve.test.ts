import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from '../support/browser.ts';
import { CLI, runCli } from '../support/cli.ts';
import { formatNoteBlock, Repo, createTempDirectory, writeFiles } from '../support/repo.ts';
import { getSampleSite } from '../support/sample-site.ts';
import { startServerProcess } from '../support/server-process.ts';

const textAt = async (url: string) => (await fetch(url)).text();

test('preview serves a site on loopback, under the base path that it was built for', async () => {
  const { directory, base } = await getSampleSite();
  const { url } = await startServerProcess([CLI, 'preview', '--out', directory, '--port', '0']);
  expect(new URL(url)).toMatchObject({ hostname: '127.0.0.1', pathname: base });
  expect(await textAt(`${url}pr/1131/`)).toContain('power cut');
});

test.each([
  [['preview'], 1, 'There is no built site in dist. Run mergebook build first'],
  [['preview', '--port', '65536'], 2, 'It must be a number'],
  [['dev', '-'], 2, 'Save standard input to a file'],
  [['dev'], 1, 'is not a git repository'],
])('%j ends with a clear message', async (args, status, message) => {
  const result = await runCli(args, { cwd: createTempDirectory() });
  expect(result).toMatchObject({ status, stderr: expect.stringContaining(message) });
});

test('dev reloads an open page after each kind of edit, outlives a bad one, and leaves nothing behind', async () => {
  const repo = new Repo();
  repo.commit('Start', { files: { 'maps/7.yaml': '' } });
  repo.pr(7, 'Add a knob', { body: formatNoteBlock('The first wording.') });
  const temporary = createTempDirectory();
  const dev = await startServerProcess([CLI, 'dev', '--maps', 'maps', '--port', '0'], {
    cwd: repo.path,
    env: { TMPDIR: temporary },
  });
  expect(repo.git('status', '--porcelain')).toBe('');
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const shows = (text: string) => page.getByText(text).first().waitFor({ timeout: 90_000 });
  await page.goto(`${dev.url}pr/7/`);

  writeFiles(repo.path, { 'maps/7.yaml': 'pr: 7\nreleasenote:\n  text: The second wording.' });
  await shows('The second wording.');

  writeFiles(repo.path, { 'mergebook.yaml': 'titel: Gadget' });
  await expect.poll(() => dev.output.stderr).toMatch(/"titel" is not a known key.*previous valid configuration/s);
  expect(await textAt(`${dev.url}pr/7/`)).toContain('The second wording.');
  writeFiles(repo.path, { 'mergebook.yaml': 'title: Gadget' });
  await shows('Gadget');

  await page.goto(dev.url);
  writeFiles(repo.path, { 'content/pages/about.mdx': '---\ntitle: Who we are\n---\n\nHello.' });
  await shows('Who we are');

  await dev.stop();
  expect(readdirSync(temporary).filter((name) => name.startsWith('mergebook'))).toEqual([]);
}, 300_000);

test('npm start serves the sample, and says that it is invented', async () => {
  const { url } = await startServerProcess([join(CLI, '../start.ts'), '--port', '0']);
  expect(await textAt(url)).toContain('Tidewheel (invented)');
});
