import { renderXml } from './xml.ts';

const NAMESPACE = { '@xmlns': 'http://www.sitemaps.org/schemas/sitemap/0.9' };
/** The protocol's limit for one file. */
const MAX_URLS_PER_FILE = 50_000;

/** `sitemap` lists the absolute `urls` or, if there are too many, the files `sitemap-N` beside it that do. */
export function renderSitemaps(site: string, urls: string[]): { name: string; xml: string }[] {
  const renderUrlSet = (locations: string[]): string =>
    renderXml({ urlset: { ...NAMESPACE, url: locations.map((loc) => ({ loc })) } });
  if (urls.length <= MAX_URLS_PER_FILE) return [{ name: 'sitemap', xml: renderUrlSet(urls) }];

  const parts = Array.from({ length: Math.ceil(urls.length / MAX_URLS_PER_FILE) }, (_, index) => ({
    name: `sitemap-${index + 1}`,
    xml: renderUrlSet(urls.slice(index * MAX_URLS_PER_FILE, (index + 1) * MAX_URLS_PER_FILE)),
  }));
  const sitemap = parts.map(({ name }) => ({ loc: new URL(`${name}.xml`, site).href }));
  return [{ name: 'sitemap', xml: renderXml({ sitemapindex: { ...NAMESPACE, sitemap } }) }, ...parts];
}
