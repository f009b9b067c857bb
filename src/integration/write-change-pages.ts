// Change pages are written in a batch, into the layout that Astro rendered for the first one. An Astro route for each
// change takes several times as long. Astro's process and the build script each write a share.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Change } from '../model/change.ts';
import { MergebookError } from '../model/errors.ts';
import { PLACEHOLDER_PAGE, readChangeMdx, renderChangePages, type ChangePage } from '../site/pages/change-pages.ts';
import type { SiteHistory } from '../site/site.ts';
import { toHtml } from '../site/templates/markup.ts';

const PLACEHOLDER_PATTERN = /\{\{mergebook:(title|description|canonicalUrl|articleHtml)\}\}/;

export interface ChangePageTarget {
  /** The first change's page, with placeholders. */
  template: string;
  /** Its path, relative to `directory`. */
  templatePath: string;
  directory: string;
  /** A previous build's output. A page that it already has is not written. */
  publishedDirectory: string | undefined;
}

const toPagePath = ({ urls }: SiteHistory, url: string): string => `${url.slice(urls.base.length)}index.html`;

/** Reads the page that Astro rendered for `firstChange` into `directory`. */
export function readTemplate(
  site: SiteHistory,
  firstChange: Change,
  directory: string,
): Pick<ChangePageTarget, 'template' | 'templatePath'> {
  const templatePath = toPagePath(site, site.urls.change(firstChange));
  const template = readFileSync(`${directory}/${templatePath}`, 'utf8');
  if (template.includes(PLACEHOLDER_PAGE.articleHtml)) return { template, templatePath };
  throw new MergebookError(
    `${directory}/${templatePath} is not mergebook's change page. Remove the page or middleware that replaces it.`,
  );
}

/** Yields the pages of `changes`, each with its path in the site. */
export function* generateChangePages(
  site: SiteHistory,
  changes: Change[],
  mergesDirectory: string,
): Generator<[string, ChangePage]> {
  for (const change of changes) {
    const { page, wholePage } = renderChangePages(site, change, readChangeMdx(mergesDirectory, change));
    yield [toPagePath(site, site.urls.change(change)), page];
    if (wholePage) yield [toPagePath(site, site.urls.wholeChange(change)), wholePage];
  }
}

function hasContent(file: string, content: string): boolean {
  try {
    return readFileSync(file, 'utf8') === content;
  } catch {
    return false; // Publishing reports a path that cannot be replaced.
  }
}

/** Fills the template with each page. Returns the paths that were not written because they are up to date. */
export function writeChangePages(pages: Iterable<[string, ChangePage]>, target: ChangePageTarget): string[] {
  const { template, templatePath, directory, publishedDirectory } = target;
  // `split` returns the captured field names at odd indexes.
  const parts = template.split(PLACEHOLDER_PATTERN);
  const keptPaths: string[] = [];
  for (const [path, page] of pages) {
    const renderField = (field: keyof ChangePage): string =>
      field === 'articleHtml' ? page[field] : toHtml(page[field]);
    const html = parts.map((part, index) => (index % 2 === 1 ? renderField(part as keyof ChangePage) : part)).join('');
    if (
      publishedDirectory !== undefined &&
      path !== templatePath &&
      hasContent(`${publishedDirectory}/${path}`, html)
    ) {
      keptPaths.push(path);
      continue;
    }
    mkdirSync(dirname(`${directory}/${path}`), { recursive: true });
    writeFileSync(`${directory}/${path}`, html);
  }
  return keptPaths;
}

/** The index of the first change whose page the build script writes. It has time to render its share in advance. */
export const getShareBoundary = (changes: Change[]): number => Math.ceil(changes.length / 3);
