import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { markup, toHtml } from '../../../src/site/templates/markup.ts';
import { runPagefind } from '../../../src/search/writer/run-pagefind.ts';
import type { SiteData } from './site-data.ts';

/** A minimal client that lists ten results. With `counts`, it loads all filters, as Pagefind's default UI does. */
const SCRIPT = `
import * as pagefind from './pagefind/pagefind.js';
const [input, list] = [document.querySelector('main input'), document.querySelector('main ol')];
const { q, counts, ...filters } = Object.fromEntries(new URLSearchParams(location.search));
async function show(text) {
  list.ariaBusy = 'true';
  if (counts) await pagefind.filters();
  const { results } = await pagefind.search(text, { filters });
  const pages = await Promise.all(results.slice(0, 10).map((result) => result.data()));
  list.innerHTML = pages.map((page) => '<li><a href="' + page.meta.changeUrl + '">Result</a> ' + page.excerpt).join('');
  list.ariaBusy = 'false';
}
input.addEventListener('input', () => show(input.value));
if (q) show(q);`;

const LAYOUT_ASSET_PATTERN = /^(?:_astro|icon\..*|.*\.(?:css|js))$/;
const PRELOAD_LINKS_PATTERN = /(?:<link rel="(?:module)?preload"[^>]*>)+/;
const STOCK_PRELOAD = '<link rel="modulepreload" href="pagefind/pagefind.js">';
const MAIN_HTML =
  '<main><input><ol aria-label="Search results"></ol></main><script type="module" src="stock.js"></script>';

/** Builds a search page in `outputDirectory` that uses default Pagefind over the `<main>` of each change page. */
export async function buildStockPagefindSite(
  siteDirectory: string,
  base: string,
  { documents, filters }: SiteData,
  outputDirectory: string,
): Promise<void> {
  const pagesDirectory = join(outputDirectory, 'pages');
  mkdirSync(pagesDirectory, { recursive: true });
  for (const [documentId, { url, subject }] of documents.entries()) {
    if (typeof subject === 'string') continue;
    const annotations = [
      markup`<i data-pagefind-meta="changeUrl:${url}"></i>`,
      filters.get(url)?.map(([facet, value]) => markup`<i data-pagefind-filter="${facet}:${value}"></i>`),
    ];
    const page = readFileSync(join(siteDirectory, url.slice(base.length), 'index.html'), 'utf8');
    const annotatedPage = page.replace(/<main[^>]*>/, () => `<main data-pagefind-body>${toHtml(annotations)}`);
    writeFileSync(join(pagesDirectory, `${documentId}.html`), annotatedPage);
  }
  await runPagefind(outputDirectory, ['--site', 'pages', '--output-path', 'pagefind']);
  rmSync(pagesDirectory, { recursive: true });

  // Reuse the site's layout, so that both pages load the same stylesheet and script.
  for (const file of readdirSync(siteDirectory).filter((name) => LAYOUT_ASSET_PATTERN.test(name))) {
    cpSync(join(siteDirectory, file), join(outputDirectory, file), { recursive: true });
  }
  const layoutHtml = readFileSync(join(siteDirectory, 'search', 'index.html'), 'utf8');
  writeFileSync(join(outputDirectory, 'stock.js'), SCRIPT);
  writeFileSync(
    join(outputDirectory, 'index.html'),
    layoutHtml.replace(/<main[^]*<\/main>/, MAIN_HTML).replace(PRELOAD_LINKS_PATTERN, STOCK_PRELOAD),
  );
}
