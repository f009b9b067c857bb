import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { compileChangeMdx } from '../../exporters/mdx/compile-mdx.ts';
import { getHastText } from '../../markdown/compile-markdown.ts';
import type { Change } from '../../model/change.ts';
import { formatChangeLabel } from '../../model/format.ts';
import type { Site, SiteHistory } from '../site.ts';
import { renderChangeArticle, type TextLimits } from '../templates/change/change-article.ts';
import { compileChangeNotes } from './change-notes.ts';

const MAX_SUMMARY_LENGTH = 150;
/** With the layout, a page stays within 5 kB gzipped. */
const MAX_GZIPPED_ARTICLE_BYTES = 4200;
/** Tried in order until the article fits, so the description is truncated before the note. */
const TEXT_LIMITS: TextLimits[] = [
  { note: Infinity, body: 4000 },
  { note: Infinity, body: 500 },
  { note: 1000, body: 500 },
];

/** The layout's inputs. `articleHtml` is HTML, and the other fields are plain text. */
export interface ChangePage {
  title: string;
  description: string;
  canonicalUrl: string;
  articleHtml: string;
}

/** What the route renders in `batch` mode. `writeChangePages` replaces each placeholder. */
export const PLACEHOLDER_PAGE: ChangePage = {
  title: '{{mergebook:title}}',
  description: '{{mergebook:description}}',
  canonicalUrl: '{{mergebook:canonicalUrl}}',
  articleHtml: '{{mergebook:articleHtml}}',
};

function summarize(noteText: string): string {
  const text = noteText.replace(/\s+/g, ' ').trim();
  if (text.length <= MAX_SUMMARY_LENGTH) return text;
  return `${text.slice(0, MAX_SUMMARY_LENGTH).replace(/ \S*$|[\ud800-\udbff]$/, '')}…`;
}

/** The length check avoids compressing most articles. */
const isWithinBudget = (html: string): boolean =>
  Buffer.byteLength(html) <= MAX_GZIPPED_ARTICLE_BYTES || gzipSync(html).length <= MAX_GZIPPED_ARTICLE_BYTES;

/** Renders a change from the source of its MDX file. `wholePage` exists only if `page` is truncated. */
export function renderChangePages(
  site: SiteHistory,
  change: Change,
  mdx: string,
): { page: ChangePage; wholePage?: ChangePage } {
  const notes = compileChangeNotes(site, change);
  const sections = { ...compileChangeMdx(mdx, site.links), notes };
  const title = change.title || 'Untitled';
  const wholePage: ChangePage = {
    title: `${title} (${formatChangeLabel(change)})`,
    description: summarize(getHastText(notes.published[0]?.nodes ?? notes.own.flat())) || title,
    canonicalUrl: site.urls.change(change),
    articleHtml: renderChangeArticle(site, change, sections),
  };
  let { articleHtml } = wholePage;
  for (const limits of TEXT_LIMITS) {
    if (isWithinBudget(articleHtml)) break;
    articleHtml = renderChangeArticle(site, change, sections, limits);
  }
  return articleHtml === wholePage.articleHtml
    ? { page: wholePage }
    : { page: { ...wholePage, articleHtml }, wholePage };
}

export const readChangeMdx = (mergesDirectory: string, { id }: Change): string =>
  readFileSync(`${mergesDirectory}/${id}.mdx`, 'utf8');

/** The change pages under `directory` that Astro itself renders, each with a function that renders it on demand. */
export function listChangeRoutes(site: Site, directory: string): { url: string; renderPage: () => ChangePage }[] {
  const { index, urls, settings } = site;
  const isInDirectory = (change: Change): boolean => urls.change(change).startsWith(urls.base + directory);
  if (settings.changePageMode === 'batch') {
    // The template has the URL of a real page, so that other integrations see no URL that the site lacks.
    return index.changes
      .slice(0, 1)
      .filter(isInDirectory)
      .map((change) => ({ url: urls.change(change), renderPage: () => PLACEHOLDER_PAGE }));
  }
  return index.changes.filter(isInDirectory).flatMap((change) => {
    const render = (): ReturnType<typeof renderChangePages> =>
      renderChangePages(site, change, readChangeMdx(settings.mergesDirectory, change));
    // The dev server compiles nothing in advance, so it serves a whole page for every change.
    const compiled = settings.changePageMode === 'dev' ? undefined : render();
    const renderWholePage = (): ChangePage => {
      const { page, wholePage = page } = compiled ?? render();
      return wholePage;
    };
    return [
      { url: urls.change(change), renderPage: () => (compiled ?? render()).page },
      ...(compiled && !compiled.wholePage ? [] : [{ url: urls.wholeChange(change), renderPage: renderWholePage }]),
    ];
  });
}
