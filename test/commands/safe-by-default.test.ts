import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { serveSite } from '../../src/cli/serve-site.ts';
import { launchBrowser } from '../support/browser.ts';
import { BASE, buildTestSite } from '../support/built-site.ts';
import { runCli } from '../support/cli.ts';
import { importHistory } from '../support/import-history.ts';
import { formatNoteBlock } from '../support/repo.ts';
import { listSiteFiles, listSitePages } from '../support/site-files.ts';

const HOSTILE = [
  '<script>document.title = "ran"</script> <img src=x onerror="document.title = \'ran\'"> {document.title = "ran"}',
  '![pixel](https://other.invalid/pixel.png) <iframe src="https://other.invalid/"></iframe> [go](javascript:alert(1))',
  'ada@hidden.invalid https://ada:hunter2@other.invalid/ https://other.invalid/?token=hunter2 \x1b[31mred\x1b]0;x\x07',
  'postgres://app:pa#hunter2@db/x https://u:pa/hunter2@10.0.0.1/r ?email=kim%40hidden.invalid **kim**@hidden.invalid',
].join(' ');
const TRAILERS =
  'Signed-off-by: Ada <ada@hidden.invalid>\nCo-authored-by: Bob <bob@hidden.invalid>\nCc: cy@hidden.invalid';
const SECRET = /hidden\.invalid|ada@example|hunter2/;
// eslint-disable-next-line no-control-regex -- escapes are what is looked for
const ESCAPE = /\x1b|\\u001b|&#27;/;

function hostileRepository() {
  const repo = importHistory([
    { message: HOSTILE, author: 'ada@hidden.invalid' },
    { message: `fix(bob@hidden.invalid): ${HOSTILE} (#1)\n\n${TRAILERS}`, author: '\x1b[31mAda' },
    { message: `Work\n\n${TRAILERS}`, ref: 'heads/cy@hidden.invalid/topic', parents: [1] },
    { message: `Merge pull request #2 from cy@hidden.invalid/topic\n\n${HOSTILE}\n\n${HOSTILE}`, parents: [1, 2] },
    {
      message: `Urgent (#3)\n\n${formatNoteBlock(`ACTION REQUIRED: ${HOSTILE}`)}\n/sig ada@hidden.invalid\n${TRAILERS}`,
    },
    { message: 'Merge pull request #4 from ada/untitled', parents: [4, 2] },
  ]);
  repo.tag('v1.0.0');
  repo.git('remote', 'set-url', 'origin', 'https://ada:hunter2@forge.invalid/example/widget.git?token=hunter2');
  return repo;
}

test('a site contains no e-mail address, credential, escape sequence, injected script or external request', async () => {
  const site = await buildTestSite([hostileRepository().path]);
  expect(site.status, site.stderr).toBe(0);
  expect(site.stderr).not.toMatch(SECRET);
  expect(site.stderr).not.toMatch(ESCAPE);
  for (const file of listSiteFiles(site.directory)) {
    const bytes = readFileSync(join(site.directory, file));
    const isPacked = bytes[0] === 0x1f && bytes[1] === 0x8b;
    const text = (isPacked ? gunzipSync(bytes) : bytes).toString();
    expect(text, file).not.toMatch(SECRET);
    if (/\.(?:html|xml|json)$/.test(file) && !isPacked) expect(text, file).not.toMatch(ESCAPE);
  }

  const server = await serveSite(site.directory, { base: BASE });
  onTestFinished(server.close);
  await using browser = await launchBrowser();
  const page = await browser.newPage();
  const elsewhere: string[] = [];
  await page.route(
    (url) => !url.href.startsWith(server.url),
    (route) => (elsewhere.push(route.request().url()), route.abort()),
  );
  const expectInert = async () => {
    expect(await page.title()).not.toBe('ran');
    expect(await page.locator('main :is(img, iframe, [onerror], [href^="javascript:"])').count()).toBe(0);
  };
  for (const file of listSitePages(site.directory)) {
    await page.goto(server.url + file);
    await expectInert();
  }
  await page.goto(`${server.url}search/?q=pixel`);
  await expect.poll(() => page.getByRole('list', { name: 'Search results' }).textContent()).toContain('<script>');
  await expectInert();
  expect(elsewhere).toEqual([]);
});

test.each(['json', 'markdown'])(
  'an export as %s contains no e-mail address, credential or escape sequence',
  async (format) => {
    const { stdout, stderr } = await runCli(['export', hostileRepository().path, '--format', format]);
    expect(stdout).toContain('pixel');
    expect(stdout + stderr).not.toMatch(SECRET);
    expect(stdout + stderr).not.toMatch(ESCAPE);
  },
);
