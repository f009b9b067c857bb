import { globSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { HookParameters } from 'astro';
import { getIconFileName } from '../site/pages/navigation.ts';
import { PACKAGE_DIRECTORY } from './package-directory.ts';
import type { IntegrationSetup } from './setup.ts';
import { isStarlightSite } from './site-settings.ts';

/** URL patterns under `routePrefix`, with their files in src/routes. */
const ROUTES = {
  'pr/[...path]': 'change.astro',
  'change/[...path]': 'change.astro',
  'releases/[...number]': 'release-list.astro',
  'releases/[...path]': 'release.astro',
  'releases/[...path]/notes.md': 'endpoints/release-markdown.ts',
  'releases/[...path]/notes.json': 'endpoints/release-json.ts',
  'sigs/[...index]': 'sig-list.astro',
  'sigs/[...path]': 'sig.astro',
  'audit/[...path]': 'audit.astro',
  'security/[...path]': 'security.astro',
  compare: 'compare.astro',
  search: 'search.astro',
  '[...path]': 'hand-written-page.astro',
  'feeds/[...name].xml': 'endpoints/feed.ts',
  'data/releases.json': 'endpoints/upgrade-catalog.ts',
  'data/changes-[name].json': 'endpoints/upgrade-shard.ts',
  'data/dependencies-[name].json': 'endpoints/upgrade-dependencies.ts',
  'custom-[index].css': 'endpoints/custom-css.ts',
};

export function injectRoutes(
  { config: astroConfig, injectRoute, updateConfig }: HookParameters<'astro:config:setup'>,
  { routePrefix, job, isStandalone }: IntegrationSetup,
): void {
  const pagesDirectory = fileURLToPath(new URL('pages', astroConfig.srcDir));
  const hasHostFile = (name: string): boolean => globSync(`${name}.*`, { cwd: pagesDirectory }).length > 0;
  const hasHostPage = (name: string): boolean => isStarlightSite(astroConfig) || hasHostFile(name);
  const routes = {
    ...ROUTES,
    [getIconFileName({ logo: job.config.logo ?? null })]: 'endpoints/icon.ts',
    // The host's own home page, sitemap and 404 page take precedence.
    ...((routePrefix || !hasHostFile('sitemap.xml')) && { '[sitemap].xml': 'endpoints/sitemap.ts' }),
    ...((routePrefix || !hasHostPage('index')) && { '': 'home.astro' }),
    ...(!routePrefix && !hasHostPage('404') && { '404': 'not-found.astro' }),
  };
  // Of two pages with one URL, such as the host's /security/ and ours, Astro would drop one with only a warning.
  if (!isStandalone && !routePrefix && astroConfig.prerenderConflictBehavior === 'warn') {
    updateConfig({ prerenderConflictBehavior: 'error' });
  }
  for (const [pattern, file] of Object.entries(routes)) {
    const entrypoint = join(PACKAGE_DIRECTORY, 'src', 'routes', file);
    injectRoute({ pattern: `/${[routePrefix, pattern].filter(Boolean).join('/')}`, entrypoint, prerender: true });
  }
}
