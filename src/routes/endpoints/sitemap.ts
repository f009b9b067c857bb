import type { APIRoute, GetStaticPaths } from 'astro';
import { listSitemapPaths } from '../../site/feeds/sitemap-urls.ts';
import { renderSitemaps } from '../../site/feeds/sitemap.ts';
import { getSite } from '../get-site.ts';

/** A sitemap needs absolute URLs, so a site with an unknown origin has none. */
export const getStaticPaths: GetStaticPaths = async () => {
  const site = await getSite();
  const { origin, base } = site.settings;
  if (origin === null) return [];
  const urls = listSitemapPaths(site).map((path) => origin + path);
  return renderSitemaps(origin + base, urls).map(({ name, xml }) => ({ params: { sitemap: name }, props: { xml } }));
};

export const GET: APIRoute<{ xml: string }> = ({ props }) =>
  new Response(props.xml, { headers: { 'Content-Type': 'application/xml' } });
