import { dirname, join } from 'node:path';
import type { AstroConfig } from 'astro';
import type { SiteSettings } from '../site/settings.ts';
import type { IntegrationSetup } from './setup.ts';

export const hasIntegration = ({ integrations }: AstroConfig, name: string): boolean =>
  integrations.some((integration) => integration.name === name);

export const isStarlightSite = (astroConfig: AstroConfig): boolean => hasIntegration(astroConfig, '@astrojs/starlight');

/** Astro's `site` wins. The configuration's counts only if the history is under its path. */
function getOrigin(astroSite: string | undefined, configuredSite: string | undefined, base: string): string | null {
  if (astroSite) return new URL(astroSite).origin;
  const url = configuredSite === undefined ? null : new URL(configuredSite);
  return url && base.startsWith(url.pathname) ? url.origin : null;
}

/** The `lang` of the host's pages, which selects a Pagefind index. `defaultLocale` may be only a locale's path. */
function getDefaultLanguage({ i18n }: AstroConfig): string {
  if (!i18n) return 'en';
  const locale = i18n.locales
    .filter((entry) => typeof entry !== 'string')
    .find(({ path }) => path === i18n.defaultLocale);
  return locale?.codes[0] ?? i18n.defaultLocale;
}

export function createSiteSettings(
  { job: { config, historyFile, mergesDirectory }, routePrefix }: IntegrationSetup,
  astroConfig: AstroConfig,
  isDev: boolean,
): SiteSettings {
  const base = `${astroConfig.base}/${encodeURI(routePrefix)}/`.replace(/\/+/g, '/');
  const { Head, Header, Footer } = config.components;
  return {
    base,
    origin: getOrigin(astroConfig.site, config.site, base),
    accent: config.accent ?? null,
    logo: config.logo ?? null,
    css: config.css,
    links: config.links,
    historyFile,
    mergesDirectory,
    searchScriptsFile: join(dirname(historyFile), 'search-scripts.json'),
    revision: 0,
    // A user's component may compute with a page's title or URL, which placeholders would break.
    changePageMode: isDev ? 'dev' : (Head ?? Header ?? Footer) ? 'route' : 'batch',
    hostSearchLanguage: isStarlightSite(astroConfig) ? getDefaultLanguage(astroConfig) : null,
  };
}
