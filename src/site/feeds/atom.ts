import type { Site } from '../site.ts';
import { renderXml } from './xml.ts';

/** `page` and `url` come from `SiteUrls`, without an origin. Links in `html` have the origin if it is known. */
export interface FeedItem {
  title: string;
  page: string;
  date: string | null;
  html: string;
}

export interface Feed {
  title: string;
  url: string;
  page: string;
  /** A function, so that listing the feeds renders none of them. */
  getItems: () => FeedItem[];
}

/** Atom requires a date, and the current time would make builds differ. */
const UNDATED = '1970-01-01T00:00:00Z';

/** If the origin is unknown, links stay relative, and a feed reader resolves them against the feed's URL. */
export function renderAtomFeed({ project, settings }: Pick<Site, 'project' | 'settings'>, feed: Feed): string {
  const origin = settings.origin ?? '';
  const name = encodeURIComponent((project.forge?.url ?? project.name).toWellFormed());
  const id = (origin || `urn:mergebook:${name}:`) + feed.url;
  const items = feed.getItems();
  const dates = items.map(({ date }) => date ?? UNDATED);
  return renderXml({
    feed: {
      '@xmlns': 'http://www.w3.org/2005/Atom',
      id,
      title: `${project.name}: ${feed.title}`,
      updated: dates.sort().at(-1) ?? UNDATED,
      author: { name: project.name },
      link: [
        { '@rel': 'self', '@href': origin + feed.url },
        { '@rel': 'alternate', '@href': origin + feed.page },
      ],
      entry: items.map(({ title, page, date, html }) => ({
        id: `${id}#${page}`,
        title,
        updated: date ?? UNDATED,
        link: { '@href': origin + page },
        content: { '@type': 'html', '#text': html },
      })),
    },
  });
}
