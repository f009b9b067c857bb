import { join } from 'node:path';
import type { Plugin } from 'vite';
import type { Config } from '../../config/schema.ts';
import type { SiteSettings } from '../../site/settings.ts';
import { PACKAGE_DIRECTORY } from '../package-directory.ts';
import { readHandWrittenContent } from '../read-hand-written.ts';

const PREFIX = 'virtual:mergebook/';
const PUBLIC_COMPONENT = /^mergebook\/components\/(\w+)\.astro$/;

const DEFAULT_COMPONENTS: Record<keyof Config['components'], string> = {
  Head: 'layout/Head.astro',
  Header: 'layout/Header.astro',
  Footer: 'layout/Footer.astro',
  NoteEntry: 'lists/NoteEntry.astro',
};

export type VirtualModuleName = 'settings' | 'base' | 'hand-written' | 'mdx' | 'components';

export const getVirtualModuleId = (name: VirtualModuleName): string => `\0${PREFIX}${name}`;

const exportDefault = (value: unknown): string => `export default ${JSON.stringify(value)};`;

/** Gives the routes the settings, the hand-written MDX and the components. virtual.d.ts has the modules' types. */
export function createVirtualModulesPlugin(
  config: Config,
  getSettings: () => SiteSettings,
  waitForContent: () => Promise<unknown>,
): Plugin {
  const defaultComponents = new Map(
    Object.entries(DEFAULT_COMPONENTS).map(([name, file]) => [name, join(PACKAGE_DIRECTORY, 'src/components', file)]),
  );
  const generators: Record<VirtualModuleName, () => string | Promise<string>> = {
    settings: () => exportDefault(getSettings()),
    base: () => exportDefault(getSettings().base),
    'hand-written': async () => exportDefault(await readHandWrittenContent(config.content)),
    async mdx() {
      const { releases, pages } = await readHandWrittenContent(config.content);
      const specifiers = [...releases, ...pages].map(({ file }) => JSON.stringify(file));
      return `export const importers = {${specifiers.map((file) => `${file}: () => import(${file})`).join()}};`;
    },
    components: () =>
      [...defaultComponents]
        .map(([name, file]) => [name, config.components[name as keyof Config['components']] ?? file])
        .map(([name, file]) => `export { default as ${String(name)} } from ${JSON.stringify(file)};`)
        .join('\n'),
  };

  return {
    name: 'mergebook:virtual-modules',
    enforce: 'pre',
    resolveId: {
      filter: { id: [new RegExp(`^${PREFIX}`), PUBLIC_COMPONENT] },
      // A user's component can import a default one even if mergebook is installed globally.
      handler: (id) =>
        id.startsWith(PREFIX) ? `\0${id}` : defaultComponents.get(PUBLIC_COMPONENT.exec(id)?.[1] ?? ''),
    },
    load: {
      filter: { id: new RegExp(`^\0${PREFIX}`) },
      async handler(id) {
        const name = id.slice(PREFIX.length + 1) as VirtualModuleName;
        // Outside a bundle, the importer reads the files in `settings` at once, as the content loaders do.
        if (name === 'settings' && this.environment.mode === 'dev') await waitForContent();
        return generators[name]();
      },
    },
  };
}
