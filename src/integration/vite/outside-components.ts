// The only module that depends on the internals of Astro's Vite plugin. test/commands/outside-root.test.ts pins them.
import { existsSync } from 'node:fs';
import type { Plugin } from 'vite';

const ASTRO_PLUGIN_NAME = 'astro:build';

const getTopDirectory = (path: string): string | undefined => path.split('/')[1];

/**
 * Astro takes a component's absolute path for a root-relative one unless it shares its top-level directory with the
 * project's root, and then cannot load the component's scripts and styles. That is the case for a global install in
 * /usr and a project in /home. This passes such a path to Astro's plugin with Vite's `/@fs` prefix.
 */
export const outsideComponentsPlugin: Plugin = {
  name: 'mergebook:outside-components',
  enforce: 'pre',
  load: {
    order: 'pre',
    filter: { id: /^\/[^?]+\.astro\?astro&/ },
    handler(id, options) {
      const { root, plugins } = this.environment.config;
      if (getTopDirectory(id) === getTopDirectory(root) || !existsSync(id.slice(0, id.indexOf('?')))) return null;
      const load = plugins.find(({ name }) => name === ASTRO_PLUGIN_NAME)?.load;
      return typeof load === 'object' ? load.handler.call(this, `/@fs${id}`, options) : null;
    },
  },
};
