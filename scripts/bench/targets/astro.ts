import { execFileSync } from 'node:child_process';
import { readdirSync, symlinkSync } from 'node:fs';
import { totalmem } from 'node:os';
import { join } from 'node:path';
import { measureSite } from '../../../src/cli/output/measure-site.ts';
import { PACKAGE_DIRECTORY } from '../../../src/integration/package-directory.ts';
import { formatCount } from '../../../src/model/format.ts';
import { assertCount, writeFiles, measureInDirectory, type BenchmarkTarget, type BenchmarkResult } from '../target.ts';
import { MERGEBOOK_COMMAND } from './mergebook.ts';

const NODE_MODULES_DIRECTORY = join(PACKAGE_DIRECTORY, 'node_modules');
// The default cache directories are in node_modules, where they would persist between runs.
const CACHE_CONFIG = `cacheDir: './cache', vite: { cacheDir: './cache/vite' }`;

const EMPTY_SITE = {
  'astro.config.mjs': `export default { ${CACHE_CONFIG} };`,
  'src/pages/index.astro': '<html lang="en"><head><title>Empty</title></head><body></body></html>',
};

const STOCK_SITE = {
  'astro.config.mjs': `import mdx from '@astrojs/mdx';
export default { integrations: [mdx()], markdown: { syntaxHighlight: false }, ${CACHE_CONFIG} };`,
  'src/content.config.ts': `import { defineCollection } from 'astro:content';
import { glob } from 'astro/loaders';
export const collections = { merges: defineCollection({ loader: glob({ pattern: '*.mdx', base: './merges' }) }) };`,
  'src/pages/pr/[id].astro': `---
import { getCollection, render } from 'astro:content';
export const getStaticPaths = async () =>
  (await getCollection('merges')).map((entry) => ({ params: { id: entry.id }, props: { entry } }));
const { entry } = Astro.props;
const { Content } = await render(entry);
---
<html lang="en"><head><title>{entry.data.title}</title></head><body><h1>{entry.data.title}</h1><Content /></body></html>`,
};

async function buildAstroSite(
  name: string,
  directory: string,
  files: Record<string, string>,
  expectedPages: number,
): Promise<BenchmarkResult[]> {
  writeFiles(directory, Object.entries({ ...files, 'package.json': '{"type":"module"}' }));
  symlinkSync(NODE_MODULES_DIRECTORY, join(directory, 'node_modules'));
  // Bundling a large collection exceeds Node's default heap limit.
  const heapFlag = `--max-old-space-size=${Math.floor((0.75 * totalmem()) / 2 ** 20)}`;
  const usage = await measureInDirectory(
    [process.execPath, heapFlag, join(NODE_MODULES_DIRECTORY, '.bin', 'astro'), 'build'],
    directory,
  );
  const { pages, bytes } = measureSite(join(directory, 'dist'));
  assertCount(name, 'pages', pages, expectedPages);
  return [{ ...usage, name, bytes, outputSummary: formatCount(pages, 'page') }];
}

export const createEmptyAstroTarget = (name: string): BenchmarkTarget => ({
  run: (directory) => buildAstroSite(name, directory, EMPTY_SITE, 1),
});

/** Builds mergebook's MDX export with `glob()` and @astrojs/mdx. The export itself is not timed. */
export const createStockAstroTarget = (name: string, repo: string): BenchmarkTarget => ({
  runOnce: true,
  run(directory) {
    const args = [...MERGEBOOK_COMMAND.slice(1), 'export', repo, '--quiet', '--format', 'mdx', '--out', 'merges'];
    execFileSync(process.execPath, args, { cwd: directory });
    const files = readdirSync(join(directory, 'merges')).filter((file) => file.endsWith('.mdx'));
    return buildAstroSite(name, directory, STOCK_SITE, files.length);
  },
});
