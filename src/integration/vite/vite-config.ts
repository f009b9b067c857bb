import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { AstroConfig } from 'astro';
import type { Plugin, UserConfig } from 'vite';
import type { ContentJob } from '../content-build.ts';
import { readMdxSource } from '../read-hand-written.ts';
import { externalDependenciesPlugin } from './external-dependencies.ts';
import { outsideComponentsPlugin } from './outside-components.ts';

/** Gives the bundler the same decoded text that `readHandWrittenContent` validated. */
const createMdxSourcePlugin = (directories: string[]): Plugin => ({
  name: 'mergebook:mdx-source',
  load: {
    filter: { id: new RegExp(`^(?:${directories.map(RegExp.escape).join('|')})[^?]+\\.mdx$`) },
    handler: readMdxSource,
  },
});

export function createViteConfig(
  astroConfig: AstroConfig,
  { config, mergesDirectory }: ContentJob,
  plugins: Plugin[],
): UserConfig {
  const handWrittenDirectories = ['releases/', 'pages/'].map((name) => join(config.content, name));
  const hasUserCode =
    Object.keys(config.components).length > 0 || handWrittenDirectories.some((path) => existsSync(path));
  const mayInlineScripts = hasUserCode && astroConfig.vite.build?.assetsInlineLimit === undefined;
  return {
    plugins: [
      ...plugins,
      externalDependenciesPlugin,
      outsideComponentsPlugin,
      createMdxSourcePlugin(handWrittenDirectories),
    ],
    // The content security policy blocks inline scripts, and Astro inlines the small ones of a user's components.
    ...(mayInlineScripts && { build: { assetsInlineLimit: (file) => (file.endsWith('.js') ? false : undefined) } }),
    server: { watch: { ignored: [(path) => path.startsWith(mergesDirectory)] } },
  };
}
