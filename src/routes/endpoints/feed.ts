import type { APIRoute, GetStaticPaths } from 'astro';
import { renderAtomFeed, type Feed } from '../../site/feeds/atom.ts';
import { listFeeds } from '../../site/feeds/feeds.ts';
import type { Site } from '../../site/site.ts';
import { getSite } from '../get-site.ts';

export const getStaticPaths: GetStaticPaths = async () => {
  const site = await getSite();
  return listFeeds(site).map((feed) => ({
    params: { name: site.urls.toRestParameter('feeds/', feed.url.replace(/\.xml$/, '')) },
    props: { site, feed },
  }));
};

export const GET: APIRoute<{ site: Site; feed: Feed }> = ({ props }) =>
  new Response(renderAtomFeed(props.site, props.feed), { headers: { 'Content-Type': 'application/xml' } });
