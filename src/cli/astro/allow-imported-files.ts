import { isAbsolute } from 'node:path';
import type { Plugin } from 'vite';

/**
 * Lets the dev server send the user's files that a page imports, such as images. Allowing their directories would
 * expose the rest of the repository. A request cannot make a server environment load a module.
 */
export const allowImportedFilesPlugin: Plugin = {
  name: 'mergebook:allow-imported-files',
  apply: 'serve',
  applyToEnvironment: ({ config }) => config.consumer === 'server',
  transform: {
    filter: { id: { exclude: /\/node_modules\/|\.(?:ts|astro)$/ } },
    handler(_, id) {
      const [file = ''] = id.split('?');
      const { allow } = this.environment.getTopLevelConfig().server.fs;
      if (isAbsolute(file) && !allow.includes(file)) allow.push(file);
    },
  },
};
