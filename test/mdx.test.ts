import { readFile, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import axe from 'axe-core';
import { expect, it, onTestFinished } from 'vitest';
import { changeToMdx } from '../src/exporters/mdx/write-mdx.ts';
import { launchBrowser } from './support/browser.ts';
import { makeChange } from './support/change.ts';
import { runProcess } from './support/cli.ts';
import {
  LITERAL_TEXTS,
  getElements,
  FORGE,
  renderDescription,
  getLinks,
  parseHtml,
  getTextContent,
} from './support/mdx.ts';
import { createTempDirectory, writeFiles } from './support/repo.ts';

const NODE_MODULES_DIRECTORY = join(import.meta.dirname, '../node_modules');

const PLAIN_ASTRO_PROJECT = {
  'package.json': '{ "type": "module" }',
  'astro.config.mjs': `import mdx from '@astrojs/mdx';
export default { integrations: [mdx()], cacheDir: './cache', vite: { cacheDir: './cache/vite' } };`,
  'src/content.config.ts': `import { defineCollection } from 'astro:content';
import { glob } from 'astro/loaders';
export const collections = { merges: defineCollection({ loader: glob({ pattern: '*.mdx', base: './merges' }) }) };`,
  'src/pages/[id].astro': `---
import { getCollection, render } from 'astro:content';
export const getStaticPaths = async () =>
  (await getCollection('merges')).map((entry) => ({ params: { id: entry.id }, props: { entry } }));
const { Content } = await render(Astro.props.entry);
---
<header>{Astro.props.entry.data.title}</header><main><Content /></main>`,
};

it('a plain Astro project builds the MDX files and renders special characters literally', async () => {
  const merges = LITERAL_TEXTS.map((text, pr) => {
    const body = { description: text, unattributed: '', shortened: false };
    return [`merges/${pr}.mdx`, changeToMdx(makeChange({ pr, title: text }), body, { forge: FORGE })] as const;
  });
  const root = writeFiles(createTempDirectory(), { ...PLAIN_ASTRO_PROJECT, ...Object.fromEntries(merges) });
  await symlink(NODE_MODULES_DIRECTORY, join(root, 'node_modules'));

  const env = { ASTRO_TELEMETRY_DISABLED: '1' };
  const { status, stderr } = await runProcess(process.execPath, [join(NODE_MODULES_DIRECTORY, '.bin/astro'), 'build'], {
    cwd: root,
    env,
  });
  expect(status, stderr).toBe(0);

  for (const [pr, text] of LITERAL_TEXTS.entries()) {
    const page = parseHtml(await readFile(join(root, `dist/${pr}/index.html`), 'utf8'));
    const getElementText = (name: string) => getTextContent(getElements(page).find(({ tagName }) => tagName === name)!);
    expect([getElementText('header'), getElementText('main')]).toEqual([text, `Description\n${text}`]);
    expect(getLinks(page)).toEqual([]);
  }
});

it('lists, tables, code, quotes and headings pass axe', async () => {
  const longLine = 'wide '.repeat(200);
  const markdown = `#### Deep first\n#\n###### Deeper\n- [x] done\n-\n\n> quoted\n\n[](https://a.example) ![](https://a.example/b.png)

| | b |\n|-|-|\n| ${longLine} | d |\n\n\`\`\`\n${longLine}\n\`\`\``;
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.setContent(`<!doctype html><html lang="en"><title>A change</title>
<style>pre, table { display: block; overflow: auto; white-space: pre }</style>
<main><h1>A change</h1><h2>Description</h2>${renderDescription(markdown)}</main>`);
  await page.evaluate(axe.source);
  const { violations, passes } = await page.evaluate<axe.AxeResults>('axe.run()');
  expect(violations).toEqual([]);
  expect(passes.map(({ id }) => id)).toEqual(expect.arrayContaining(['scrollable-region-focusable', 'heading-order']));
});
