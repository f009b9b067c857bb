import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { beforeAll, describe, expect, test } from 'vitest';
import { createAstroHost, formatWithholdingMap, type AstroHost } from '../support/astro-host.ts';
import { useBrowser } from '../support/browser-page.ts';
import { findFilesContaining } from '../support/directory-files.ts';
import { writeFiles } from '../support/repo.ts';
import { getResultIds } from '../support/search.ts';
import { findBrokenLinks } from '../support/site-files.ts';

const openPage = useBrowser();
const fetchText = async (url: string) => (await fetch(url)).text();

const CONTENT_CONFIG = `import { defineMergebookCollections } from 'mergebook/content';
export const collections = { ...defineMergebookCollections() };`;

const COLLECTION_PAGE = `---
import { getCollection, render } from 'astro:content';
import { z } from 'zod';
const merges = await getCollection('merges', ({ data }) => data.pr !== null);
const rendered = await Promise.all(merges.map(render));
const releases = await getCollection('releases');
---
<h1>Host home, zod {'toJSONSchema' in z ? 4 : 3}</h1>
<p>Changes {merges.map(({ data }) => data.pr).sort().join()} in {releases.map(({ data }) => data.tag).join()}</p>
{rendered.map(({ Content }) => <Content />)}`;

const TYPED_CONSUMER = `import { getCollection } from 'astro:content';
import mergebook, { readHistory, type Advisory, type Change, type LayoutProps, type Note } from 'mergebook';
import Footer from 'mergebook/components/Footer.astro';

export const changes: Change[] = (await getCollection('merges')).map(({ data }) => data);
export const tags: string[] = (await getCollection('releases')).map(({ data }) => data.tag);
export const advisories: Advisory[] = (await readHistory({ sources: ['.'] })).advisories;
export const getText = (note: Note): string => note.text;
export const renderFooter = (props: LayoutProps) => Footer(props);
// @ts-expect-error
(await getCollection('merges'))[0]?.data.unknownField;
// @ts-expect-error
mergebook({ routePrefix: 1 });
// @ts-expect-error
export const getName = ({ site }: LayoutProps): number => site.project.name;`;

describe('a host in a subdirectory, with base, routePrefix and collections', () => {
  let host: AstroHost;
  let buildOutput: string;
  beforeAll(async () => {
    host = await createAstroHost(
      `export default {
        site: 'https://example.org',
        base: '/docs',
        integrations: [mergebook({ routePrefix: 'history', links: [{ label: 'Manual', url: '/docs/' }] })],
      };`,
      {
        'src/content.config.ts': CONTENT_CONFIG,
        'src/pages/index.astro': COLLECTION_PAGE,
        'src/pages/404.astro': '<h1>Host 404</h1>',
        'src/consumer.ts': TYPED_CONSUMER,
        'tsconfig.json': JSON.stringify({
          extends: 'astro/tsconfigs/strictest',
          compilerOptions: { skipLibCheck: false },
          include: ['.astro/types.d.ts', 'src'],
        }),
      },
      'website',
    );
    buildOutput = await host.build();
  });

  test('astro build writes the history under the prefix, and keeps the pages of the host', () => {
    expect(readdirSync(host.outputDirectory).sort()).toEqual(['404.html', '_astro', 'history', 'index.html']);
    expect(host.readOutput('404.html')).toContain('Host 404');
    const page = host.readOutput('history/pr/3/index.html');
    expect(page).toContain('<link rel="canonical" href="https://example.org/docs/history/pr/3/"');
    expect(page).toContain('<a href="/docs/">Manual</a>');
    expect(findBrokenLinks(host.outputDirectory, '/docs/')).toEqual([]);
    expect(buildOutput).not.toMatch(/\[WARN\]/);
  });

  test("a host's page reads and renders the collections", () => {
    const page = host.readOutput('index.html');
    expect(page).toContain('Host home, zod 3');
    expect(page).toContain('Changes 1,2,3 in v1.0.0');
    expect(page).toContain('Added a <strong>brass</strong> knob.');
    expect(page).not.toContain('stylesheet');
  });

  test('mergebook.yaml above the root applies, and no file has withheld or unpushed text', () => {
    expect(host.readOutput('history/index.html')).toContain('<title>Widget release history</title>');
    expect(findFilesContaining(host.root, 'squeaks')).toContain('content/merges/3.mdx');
    expect(findFilesContaining(host.root, 'embargoed')).toEqual([]);
    expect(findFilesContaining(host.root, 'unpushed wording')).toEqual([]);
    expect(host.repo.git('status', '--porcelain', 'website/content')).toBe('');
  });

  test('astro preview serves search', async () => {
    const { url } = await host.serve('preview');
    const page = await openPage(new URL('/docs/history/search/?q=brass', url).href);
    await expect.poll(() => getResultIds(page)).toEqual(['1']);
  });

  test('after astro sync, the API and the collections type-check in a strict project', async () => {
    expect(await host.run('sync')).toMatchObject({ status: 0 });
    const { config } = ts.readConfigFile(join(host.root, 'tsconfig.json'), ts.sys.readFile);
    const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, host.root);
    const program = ts.createProgram(fileNames, options);
    // Astro's own declarations have errors without skipLibCheck, and checking them all is slow.
    const files = program
      .getSourceFiles()
      .filter(({ fileName }) => /\/node_modules\/mergebook\/(?!node_modules)|consumer/.test(fileName));
    expect(files.map(({ fileName }) => fileName).join()).toMatch(/^(?!.*mergebook\/src\/).*generated\/content\.d\.ts/);
    const diagnostics = files.flatMap((file) => program.getSemanticDiagnostics(file));
    expect(diagnostics.map(({ messageText }) => messageText)).toEqual([]);
  });

  test('astro dev serves pages, unpushed work and search, and applies a new map to the collections', async () => {
    const home = new URL('/docs/', (await host.serve('dev')).url).href;
    expect(await fetchText(home)).toContain('Changes 1,2,3,4 in v1.0.0');
    expect(await fetchText(`${home}history/pr/4/`)).toContain('The unpushed wording.');
    const page = await openPage(`${home}history/search/?q=brass`);
    await expect.poll(() => getResultIds(page)).toEqual(['1']);

    writeFiles(host.repo.path, { 'maps/3.yaml': formatWithholdingMap(3) });
    await expect.poll(() => fetchText(home)).toMatch(/^(?!.*squeaks).*Host home/s);
    await expect.poll(() => fetchText(`${home}history/pr/3/`)).toMatch(/^(?!.*squeaks).*Oil the hinge/s);
  });

  test('a build after astro dev publishes no unpushed work, and no newly withheld note', async () => {
    writeFiles(host.repo.path, { 'maps/3.yaml': formatWithholdingMap(3) });
    await host.build();
    expect(findFilesContaining(host.outputDirectory, 'unpushed wording')).toEqual([]);
    for (const name of ['dist', 'content']) expect(findFilesContaining(join(host.root, name), 'squeaks')).toEqual([]);
  });
});

describe('a host without routePrefix or content.config.ts', () => {
  const ASTRO_CONFIG = 'export default { integrations: [mergebook({ includeUnpushed: true })] };';

  test('gets the home page and the 404 page, and no canonical link without a site URL', async () => {
    const host = await createAstroHost(ASTRO_CONFIG, {
      'content/pages/about.mdx': '---\ntitle: About\n---\n\n{6 * 7}',
    });
    await host.build();
    expect(host.readOutput('index.html')).toContain('Widget release history');
    expect(host.readOutput('404.html')).toContain('Page not found');
    expect(host.readOutput('about/index.html')).toContain('42');
    expect(host.readOutput('pr/4/index.html')).toContain('The unpushed wording.');
    expect(findFilesContaining(host.outputDirectory, 'rel="canonical"')).toEqual([]);
    expect(existsSync(join(host.outputDirectory, 'sitemap.xml'))).toBe(false);
  });

  test('keeps its own pages and public files at the URLs that mergebook would use', async () => {
    const host = await createAstroHost(
      ASTRO_CONFIG.replace('{ integrations', "{ site: 'https://example.org', integrations"),
      {
        'src/pages/index.md': '# Host home',
        'src/pages/404.astro': '<h1>Host 404</h1>',
        'src/pages/blog/[slug].astro': `---\nexport const getStaticPaths = () => [{ params: { slug: 'a' } }];\n---\nHost post`,
        'public/icon.svg': 'Host icon',
        'src/pages/sitemap.xml.ts': "export const GET = () => new Response('Host sitemap');",
      },
    );
    await host.build();
    for (const file of ['index.html', '404.html', 'blog/a/index.html', 'icon.svg', 'sitemap.xml']) {
      expect(host.readOutput(file)).toContain('Host ');
    }
    expect(host.readOutput('releases/v1.0.0/index.html')).toContain('brass');
  });
});

test.each([
  [
    "integrations: [mergebook({ routePrefx: 'a' })]",
    '"routePrefx" is not a known key. The nearest one is "routePrefix"',
  ],
  ["integrations: [mergebook({ sources: ['missing'] })]", 'missing does not exist'],
  ["integrations: [mergebook()], build: { format: 'file' }", 'Set Astro\'s build.format to "directory"'],
  ["integrations: [mergebook({ routePrefix: 'a' }), mergebook({ routePrefix: 'b' })]", 'only once'],
])('astro build with %s fails with one clear message', async (config, message) => {
  const { status, output } = await (await createAstroHost(`export default { ${config} };`)).run('build');
  expect({ status, output }).toEqual({ status: 1, output: expect.stringContaining(message) });
  expect(output).not.toMatch(/^\s+at /m);
});

test("astro build fails if a host's page and one of mergebook's have the same URL", async () => {
  const host = await createAstroHost('export default { integrations: [mergebook()] };', {
    'src/pages/[topic].astro': `---\nexport const getStaticPaths = () => [{ params: { topic: 'search' } }];\n---\nHost page`,
  });
  expect(await host.run('build')).toEqual({ status: 1, output: expect.stringMatching(/\/search.*conflicts/) });
});
