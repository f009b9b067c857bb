import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AstroIntegration, HookParameters } from 'astro';
import type { Plugin } from 'vite';
import { loadSiteHistory } from '../site/site.ts';
import { buildDevContent, configureDevServer, listConfigFiles } from './dev-server.ts';
import { injectRoutes } from './inject-routes.ts';
import { omitStack } from './omit-stack.ts';
import { createSearchScriptsPlugin } from './search-scripts.ts';
import type { SetupResolver } from './setup.ts';
import { SiteSession } from './site-session.ts';
import { createSiteSettings, hasIntegration, isStarlightSite } from './site-settings.ts';
import { createVirtualModulesPlugin } from './vite/virtual-modules.ts';
import { createViteConfig } from './vite/vite-config.ts';
import { generateChangePages, getShareBoundary, readTemplate, writeChangePages } from './write-change-pages.ts';

type SetupParameters = HookParameters<'astro:config:setup'>;

/** Delays page generation, which follows the client bundle, until the build script has written what routes read. */
const createWaitForContentPlugin = (session: SiteSession): Plugin => ({
  name: 'mergebook:wait-for-content',
  apply: 'build',
  applyToEnvironment: ({ name }) => name === 'client',
  async writeBundle() {
    const { base, changePageMode } = session.settings;
    const build = session.getBuild();
    // Astro has emptied the output directory by now.
    build.requestSearchIndex({
      base,
      directory: join(this.environment.config.build.outDir, session.setup.routePrefix),
      sharesChangePages: changePageMode === 'batch',
    });
    // A failure is reported by the hooks that await the same promise.
    build.merges.then(() => session.setup.reporter.stage('Rendering and indexing')).catch(() => undefined);
    await (changePageMode === 'batch' ? build.history : build.merges);
  },
});

async function writeAllChangePages(session: SiteSession, directory: string): Promise<void> {
  const { settings, setup } = session;
  const site = await loadSiteHistory(settings);
  const { changes } = site.index;
  const template = changes[0] ? readTemplate(site, changes[0], directory) : { template: '', templatePath: '' };
  const target = { ...template, directory, publishedDirectory: setup.published?.directory };
  const scriptShare = session.getBuild().writeChangePageShare(target);
  const ownPages = generateChangePages(site, changes.slice(0, getShareBoundary(changes)), settings.mergesDirectory);
  const keptPaths = [writeChangePages(ownPages, target), await scriptShare].flat();
  setup.published?.keepFiles(keptPaths);
}

/** Starlight adds its own MDX integration, and a host's options must not be replaced. */
async function addMdxIntegration({ config, updateConfig }: SetupParameters, isStandalone: boolean): Promise<void> {
  if (hasIntegration(config, '@astrojs/mdx') || isStarlightSite(config)) return;
  const [{ default: mdx }, { satteri }] = await Promise.all([
    import('@astrojs/mdx'),
    import('@astrojs/markdown-satteri'),
  ]);
  // Smart punctuation would turn --flag into a dash, and the default theme's comments lack contrast.
  const processor = satteri({ features: { smartPunctuation: false } });
  const options = { processor, shikiConfig: { theme: 'github-dark-default' } } as const;
  // `markdown` applies to hand-written `.md` files, and in a host's project to its own too.
  updateConfig({ integrations: [mdx(options)], ...(isStandalone && { markdown: options }) });
}

/** The hooks, in the order in which Astro calls them. */
export function createIntegration(resolveSetup: SetupResolver): AstroIntegration {
  let session: SiteSession;
  let command: SetupParameters['command'];

  return {
    name: 'mergebook',
    hooks: {
      async 'astro:config:setup'(astro) {
        ({ command } = astro);
        if (command === 'preview') return;
        const setup = await resolveSetup(astro).catch((error: unknown) => {
          throw omitStack(error);
        });
        if (astro.isRestart) (session as SiteSession | undefined)?.stopBuild();
        const { site } = setup.job.config;
        const astroConfig = astro.updateConfig(
          setup.isStandalone && site ? { site: new URL(site).origin, base: new URL(site).pathname } : {},
        );
        const current = (session = new SiteSession(setup, createSiteSettings(setup, astroConfig, command === 'dev')));
        if (command === 'build') current.getBuild();

        const waitForContent = async (): Promise<void> => {
          if (command !== 'dev') await current.getBuild().merges;
          // `astro sync` needs no search index, and would wait for the build script to exit.
          if (command === 'sync') current.getBuild().stop();
        };
        const plugins = [
          createVirtualModulesPlugin(setup.job.config, () => current.settings, waitForContent),
          createSearchScriptsPlugin(current.settings.searchScriptsFile),
          createWaitForContentPlugin(current),
        ];
        astro.updateConfig({ vite: createViteConfig(astroConfig, setup.job, plugins) });
        injectRoutes(astro, setup);
        for (const file of listConfigFiles(setup.job)) astro.addWatchFile(file);
        await addMdxIntegration(astro, setup.isStandalone);
      },

      async 'astro:config:done'({ config }) {
        if (command === 'preview') return;
        // Later integrations, such as Starlight, may have changed `i18n`.
        session.settings = createSiteSettings(session.setup, config, command === 'dev');
        if (command === 'dev') await buildDevContent(session);
      },

      'astro:server:setup'(parameters) {
        if (command === 'dev') configureDevServer(parameters, session);
      },

      'astro:server:done': () => session.stopBuild(),

      async 'astro:build:done'({ dir }) {
        const { settings, setup } = session;
        const build = session.getBuild();
        await build.merges;
        if (settings.changePageMode === 'batch')
          await writeAllChangePages(session, join(fileURLToPath(dir), setup.routePrefix));
        await build.searchIndex;
        if (!setup.isStandalone) setup.reporter.summarize([(await build.history).counts]);
      },
    },
  };
}
