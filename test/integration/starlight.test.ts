import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { serveSite } from '../../src/cli/serve-site.ts';
import { createAstroHost, type AstroHost } from '../support/astro-host.ts';
import { useBrowser } from '../support/browser-page.ts';
import { getResultIds } from '../support/search.ts';
import { findBrokenLinks, listSiteFiles } from '../support/site-files.ts';

const openPage = useBrowser();

const FILES = {
  'src/content.config.ts': `import { docsLoader } from '@astrojs/starlight/loaders';
    import { docsSchema } from '@astrojs/starlight/schema';
    import { defineCollection } from 'astro:content';
    import { defineMergebookCollections } from 'mergebook/content';
    export const collections = {
      docs: defineCollection({ loader: docsLoader(), schema: docsSchema() }),
      ...defineMergebookCollections(),
    };`,
  'content/pages/policy.mdx': '---\ntitle: Policy\n---\n\nWe release monthly.\n\n```sh\nwidget --upgrade\n```',
  'public/favicon.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>',
};
const LOCALES = "defaultLocale: 'br', locales: { br: { label: 'Português', lang: 'pt-BR' }, de: { label: 'Deutsch' } }";

describe.each([
  {
    name: 'before Starlight, with a prefix and locales',
    prefix: 'history/',
    locale: 'br/',
    integrations: `mergebook({ routePrefix: 'history' }), starlight({ title: 'Manual', ${LOCALES} })`,
  },
  {
    name: 'after Starlight, without a prefix',
    prefix: '',
    locale: '',
    integrations: "starlight({ title: 'Manual' }), mergebook()",
  },
])('$name', ({ prefix, locale, integrations }) => {
  let host: AstroHost;
  let buildOutput: string;
  beforeAll(async () => {
    host = await createAstroHost(
      `import starlight from '@astrojs/starlight';
      export default { site: 'https://example.org', base: '/docs', integrations: [${integrations}] };`,
      {
        ...FILES,
        [`src/content/docs/${locale}index.mdx`]: '---\ntitle: Manual home\n---\n\nWelcome.',
        [`src/content/docs/${locale}guides/setup.md`]: '---\ntitle: Setup\n---\n\nInstall the flywheel.',
      },
    );
    buildOutput = await host.build();
  });

  async function serveOutput() {
    const { url, close } = await serveSite(host.outputDirectory, { base: '/docs/' });
    onTestFinished(close);
    return url;
  }

  test('each side keeps its routes, and Starlight its home page and 404 page', () => {
    expect(host.readOutput(`${locale}index.html`)).toContain('Manual home');
    expect(host.readOutput('404.html')).toContain('Starlight');
    expect(host.readOutput(`${locale}guides/setup/index.html`)).toContain('flywheel');
    expect(host.readOutput(`${prefix}pr/3/index.html`)).toContain('squeaks');
    expect(host.readOutput(`${prefix}policy/index.html`)).toContain('monthly');
    // Starlight links to its home page without a trailing slash.
    expect(
      findBrokenLinks(host.outputDirectory, '/docs/').filter((link) => !/: \/docs(\/br|\/de)?$/.test(link)),
    ).toEqual([]);
    expect(buildOutput).not.toMatch(/\[WARN\].*(mergebook|rout)/i);
  });

  test("neither side's pages load the other's style sheets", () => {
    const readCss = (page: string) => {
      const html = host.readOutput(page);
      const linked = [...html.matchAll(/href="\/docs\/([^"]+\.css)"/g)].map(([, file]) => host.readOutput(file!));
      const css = [html, ...linked].join();
      return { starlight: css.includes('--sl-color-accent:'), mergebook: css.includes('.entries') };
    };
    expect(readCss(`${locale}guides/setup/index.html`)).toEqual({ starlight: true, mergebook: false });
    for (const page of ['releases/v1.0.0', 'pr/3', 'policy']) {
      expect(readCss(`${prefix}${page}/index.html`), page).toEqual({ starlight: false, mergebook: true });
    }
  });

  test('the sitemaps list only pages that exist, and together list both sides', () => {
    const listUrls = (file: string) =>
      [...host.readOutput(file).matchAll(/<loc>https:\/\/example\.org\/docs\/?(.*?)<\/loc>/g)].map(([, url]) => url);
    const [hostUrls, ownUrls] = [listUrls('sitemap-0.xml'), listUrls(`${prefix}sitemap.xml`)];
    expect(listUrls('sitemap-index.xml')).toEqual(['sitemap-0.xml']);
    expect(hostUrls).toEqual(expect.arrayContaining([`${locale}guides/setup/`, `${prefix}releases/v1.0.0/`]));
    expect(ownUrls).toContain(`${prefix}pr/3/`);
    const files = listSiteFiles(host.outputDirectory);
    expect([...hostUrls, ...ownUrls].filter((url) => !files.includes(`${url}index.html`))).toEqual([]);
  });

  test("Starlight's search finds its own pages and the release pages, but no change page", async () => {
    const page = await openPage(`${await serveOutput()}${locale}guides/setup/`);
    await page.click('button[data-open-modal]');
    const listResults = () =>
      page.$$eval('.pagefind-ui__result-link', (links) => [
        ...new Set(links.map((link) => (link as HTMLAnchorElement).pathname)),
      ]);
    await page.fill('.pagefind-ui__search-input', 'brass');
    await expect.poll(listResults).toEqual([`/docs/${prefix}releases/v1.0.0/`]);
    await page.fill('.pagefind-ui__search-input', 'flywheel');
    await expect.poll(listResults).toEqual([`/docs/${locale}guides/setup/`]);
  });

  test("mergebook's search works, and its pages violate no content security policy", async () => {
    const url = (await serveOutput()) + prefix;
    const page = await openPage(`${url}search/?q=brass`);
    await expect.poll(() => getResultIds(page)).toEqual(['1']);
    const errors: string[] = [];
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    for (const path of ['policy/', 'pr/3/']) await page.goto(url + path);
    expect(errors).toEqual([]);
  });

  test('astro dev serves both sides', async () => {
    const { url } = await host.serve('dev');
    const fetchText = async (path: string) => (await fetch(new URL(`/docs/${path}`, url))).text();
    expect(await fetchText(`${locale}guides/setup/`)).toContain('flywheel');
    expect(await fetchText(locale)).toContain('Manual home');
    expect(await fetchText(`${prefix}pr/3/`)).toContain('squeaks');
    expect(await fetchText(`${prefix}policy/`)).toContain('monthly');
    expect(await fetchText(`${locale}missing/`)).toContain('Starlight');
  });
});
