import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { serveSite } from '../../src/cli/serve-site.ts';
import { addTestHistory, createAstroHost } from '../support/astro-host.ts';
import { useBrowser } from '../support/browser-page.ts';
import { buildTestSite } from '../support/built-site.ts';
import { CLI, runCli } from '../support/cli.ts';
import { findFilesContaining } from '../support/directory-files.ts';
import { createTempDirectory, Repo, writeFiles } from '../support/repo.ts';
import { getSampleSite } from '../support/sample-site.ts';
import { getResultIds } from '../support/search.ts';
import { startServerProcess } from '../support/server-process.ts';
import { listSitePages } from '../support/site-files.ts';

const openPage = useBrowser();

const wrapComponent = (name: string, markup: string, imports = '') =>
  `---\nimport Default from 'mergebook/components/${name}.astro';\n${imports}\n---\n<Default {...Astro.props} />${markup}`;

const COMPONENT_FILES = {
  'theme/Head.astro': wrapComponent('Head', '<meta name="title-length" content={Astro.props.title?.length} />'),
  'theme/Header.astro': wrapComponent('Header', '<p id="path">{Astro.url.pathname}</p>'),
  'theme/Footer.astro': wrapComponent(
    'Footer',
    `<p id="legal"><img src={seal.src} alt="" />Legal notice</p>
    <style>p { color: rgb(1, 2, 3); }</style>
    <script>document.querySelector('#legal').title = 'Script ran';</script>`,
    "import seal from './seal.svg';",
  ),
  'theme/NoteEntry.astro': wrapComponent('NoteEntry', '<li class="extra">Extra {Astro.props.changes[0]?.id}</li>'),
  'theme/seal.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>',
};
const COMPONENTS = Object.fromEntries(
  ['Head', 'Header', 'Footer', 'NoteEntry'].map((name) => [name, `./theme/${name}.astro`]),
);
const CONFIG = `maps: [maps]\nlinks: [{ label: Manual, url: 'https://example.org/' }]\ncomponents: ${JSON.stringify(COMPONENTS)}\n`;

const getColor = (page: Page, selector: string) =>
  page.locator(selector).evaluate((element) => getComputedStyle(element).color);

/** `url` is the home page of a site with `COMPONENTS`. */
async function expectComponents(url: string) {
  const page = await openPage(`${url}releases/v1.0.0/`);
  expect(await page.locator('.extra').allTextContents()).toContain('Extra 1');
  for (const path of ['', 'pr/1/', 'pr/3/']) {
    await page.goto(url + path);
    expect(await page.textContent('#path')).toBe(new URL(url + path).pathname);
    expect(await page.textContent('footer')).toContain('Built with mergebook');
    await expect.poll(() => page.getAttribute('#legal', 'title')).toBe('Script ran');
    expect(await getColor(page, '#legal')).toBe('rgb(1, 2, 3)');
    expect(await page.locator('#legal img').evaluate((image: HTMLImageElement) => image.naturalWidth)).toBe(7);
  }
  expect(await page.getAttribute('meta[name=title-length]', 'content')).toBe(String('Oil the hinge (#3)'.length));
  return page;
}

async function serveDirectory(directory: string) {
  const { url, close } = await serveSite(directory);
  onTestFinished(close);
  return url;
}

function createThemedRepository(files: Record<string, string> = {}) {
  const repo = addTestHistory(new Repo());
  return writeFiles(repo.path, { ...COMPONENT_FILES, 'mergebook.yaml': CONFIG, ...files });
}

test('every page has the same header and footer', async () => {
  const { directory } = await getSampleSite();
  const layouts = listSitePages(directory).map((file) => {
    const html = readFileSync(join(directory, file), 'utf8').replaceAll(/ aria-current="\w+"/g, '');
    return html.slice(html.indexOf('<body'), html.indexOf('<main')) + html.slice(html.indexOf('</main>'));
  });
  expect([...new Set(layouts)]).toEqual([expect.stringMatching(/<header.*<footer/s)]);
});

test('the command uses the components and links in mergebook.yaml', async () => {
  const cwd = createThemedRepository();
  expect(await runCli(['build', '--quiet'], { cwd })).toMatchObject({ status: 0, stderr: '' });
  const page = await expectComponents(await serveDirectory(join(cwd, 'dist')));
  expect(await page.getByRole('link', { name: 'Manual' }).getAttribute('href')).toBe('https://example.org/');
});

test('the integration uses the components in its options', async () => {
  const config = `export default { integrations: [mergebook(${JSON.stringify({ components: COMPONENTS })})] };`;
  const host = await createAstroHost(config, COMPONENT_FILES);
  await host.build();
  await expectComponents(await serveDirectory(host.outputDirectory));
}, 300_000);

test('the components of a repository that is only a source are ignored', async () => {
  const { status, stderr, directory } = await buildTestSite([createThemedRepository()]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: expect.stringContaining('ignored "components"') });
  expect(findFilesContaining(directory, 'Legal notice')).toEqual([]);
});

test('dev serves search and components, shows edits without reading the history, and exposes no other file', async () => {
  const formatPage = (text: string) =>
    `---\ntitle: About\n---\nimport Badge from './Badge.astro';\n\n${text}\n\n<Badge />`;
  const cwd = createThemedRepository({
    'mergebook.yaml': `${CONFIG}css: [theme/site.css]`,
    'theme/site.css': 'h1 { color: rgb(4, 4, 4); }',
    'content/pages/about.mdx': formatPage('First text'),
    'content/pages/Badge.astro': '<b>First badge</b>',
    'theme/private.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1">Private</svg>',
    'content/private.json': '"Private"',
    'private.js': 'export default "Private";',
  });
  const { url, output } = await startServerProcess([CLI, 'dev', '--port', '0'], {
    cwd,
    env: { MERGEBOOK_CACHE: createTempDirectory() },
  });
  const page = await expectComponents(url);
  await page.goto(`${url}search/?q=brass`);
  await expect.poll(() => getResultIds(page)).toEqual(['1']);

  await page.goto(`${url}about/`, { waitUntil: 'networkidle' });
  const progressBeforeEdits = output.stderr;
  for (const [file, content, expectedText] of [
    ['content/pages/about.mdx', formatPage('Second text'), 'Second text'],
    ['content/pages/Badge.astro', '<b>Second badge</b>', 'Second badge'],
    ['theme/Header.astro', '<p>Second header</p>', 'Second header'],
  ] as const) {
    writeFiles(cwd, { [file]: content });
    await page.getByText(expectedText).waitFor();
    await page.waitForLoadState('networkidle');
  }
  writeFiles(cwd, { 'theme/site.css': 'h1 { color: rgb(5, 5, 5); }' });
  await page.waitForFunction("getComputedStyle(document.querySelector('h1')).color === 'rgb(5, 5, 5)'");
  expect(output.stderr).toBe(progressBeforeEdits);

  for (const file of ['theme/private.svg', 'content/private.json', 'private.js', 'maps/2.yaml', '.git/config']) {
    const path = join(cwd, file);
    for (const request of [
      file,
      path.slice(1),
      `@fs${path}`,
      `@fs${path}?raw`,
      `@fs${path}?import`,
      `_image?f=svg&href=/@fs${path}`,
    ]) {
      expect(await (await fetch(url + request)).text(), request).not.toMatch(/Private|do_not_publish|\[core\]/);
    }
  }
}, 300_000);
