// The search page preloads its scripts, whose hashed names are known only after the client bundle is written.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Plugin } from 'vite';
import { PACKAGE_DIRECTORY } from './package-directory.ts';

/** Search shares these with the other widgets. As separate chunks they would exceed six parallel requests. */
const SHARED_MODULES = [
  'model/format',
  'model/forge-urls',
  'site/templates/markup',
  'site/templates/badges',
  'site/templates/time',
];
const isSharedModule = (id: string): boolean =>
  SHARED_MODULES.some((name) => id === join(PACKAGE_DIRECTORY, `src/${name}.ts`));

const SEARCH_WIDGET = '/src/client/widgets/search.ts';

/** Writes the URLs of the search widget's chunk and of its static imports to `file`. */
export const createSearchScriptsPlugin = (file: string): Plugin => ({
  name: 'mergebook:search-scripts',
  apply: 'build',
  applyToEnvironment: ({ name }) => name === 'client',
  outputOptions(options) {
    // A host's own chunking takes precedence.
    if (options.codeSplitting === false || Reflect.get(options, 'manualChunks')) return null;
    const existing = typeof options.codeSplitting === 'object' ? options.codeSplitting : {};
    const groups = [...(existing.groups ?? []), { name: 'shared', test: isSharedModule }];
    return { ...options, codeSplitting: { ...existing, groups } };
  },
  async writeBundle(_, bundle) {
    const chunks = Object.values(bundle).filter((output) => output.type === 'chunk');
    const entries = chunks.filter(({ moduleIds }) => moduleIds.some((id) => id.endsWith(SEARCH_WIDGET)));
    const fileNames = new Set(entries.map(({ fileName }) => fileName));
    for (const fileName of fileNames) {
      for (const imported of chunks.find((chunk) => chunk.fileName === fileName)?.imports ?? [])
        fileNames.add(imported);
    }
    await mkdir(dirname(file), { recursive: true });
    await writeFile(
      file,
      JSON.stringify(
        [...fileNames].map((fileName) => `${this.environment.config.base.replace(/\/$/, '')}/${fileName}`),
      ),
    );
  },
});

export const readSearchScriptUrls = async (file: string): Promise<string[]> =>
  JSON.parse(await readFile(file, 'utf8')) as string[];
