import { join } from 'node:path';
import type { Plugin } from 'vite';
import manifest from '../../../package.json' with { type: 'json' };
import { PACKAGE_DIRECTORY } from '../package-directory.ts';

const SOURCE_DIRECTORY = join(PACKAGE_DIRECTORY, 'src/');
const DEPENDENCIES = Object.keys(manifest.dependencies).filter((name) => name !== 'astro');

/**
 * Astro bundles our routes into the host's output directory and leaves their package imports bare. From there, Node
 * would find the host's version of zod or satteri, or none. This resolves them to mergebook's own.
 */
export const externalDependenciesPlugin: Plugin = {
  name: 'mergebook:external-dependencies',
  enforce: 'pre',
  apply: 'build',
  applyToEnvironment: ({ name }) => name === 'prerender',
  resolveId: {
    filter: { id: new RegExp(`^(?:mergebook$|(?:${DEPENDENCIES.map(RegExp.escape).join('|')})(?:/|$))`) },
    handler: (id, importer) =>
      id === 'mergebook' || importer?.startsWith(SOURCE_DIRECTORY)
        ? { id: import.meta.resolve(id), external: true }
        : null,
  },
};
