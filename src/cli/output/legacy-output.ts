// mergebook 0.1.0 wrote a marker file and no manifest, so its files are recognised by path and content.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isGeneratedMdx } from '../../exporters/mdx/write-mdx.ts';
import { listFilePaths } from './list-file-paths.ts';
import type { OutputKind } from './output-manifest.ts';

const MARKER_NAME = 'mergebook.txt';
const MARKER_TEXT = 'mergebook made this folder, and its next run replaces everything in it but .git and CNAME.';

const PAGE_PREFIX =
  '<!doctype html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">' +
  `<meta http-equiv="content-security-policy" content="script-src 'self' 'wasm-unsafe-eval'"><title>`;
const BUILT_IN_PAGE =
  /^(?:(?:index|404)\.html|(?:(?:pr\/\d+|change\/[\da-f]{8}[^/]*)(?:\/whole)?|(?:releases|sigs|audit|security)(?:\/.+)?|compare|search)\/index\.html)$/;
const ASSET_PATTERNS = [
  /^(?:\.nojekyll|base-path\.txt|site\.css|(?:site|search|shared)\.js)$/,
  /^_astro\/[^/]+\.[\w-]{8}(?:_\w+)?\.\w+$/,
  /^data\/(?:releases|changes-[\da-f]{12})\.json$/,
  /^pagefind\/(?:pagefind\.js|wasm\.en\.pagefind|pagefind\.\w+\.pf_meta|index\/\w+\.pf_index)$/,
  /^search-index\/(?:manifest\.json|[\da-f]{10}\/(?:[a-z]+|(?:cards|keys)\/\d+)\.bin)$/,
];
const FEED = /^feeds\/(?:releases|urgent|(?:lines|sigs)\/.+)\.xml$/;

/** The content of a regular file, or an empty string for anything else. */
function readContent(directory: string, path: string): string {
  const file = join(directory, path);
  return statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file, 'utf8') : '';
}

/** The kind of output that mergebook 0.1.0 wrote to `directory`, if any. */
export function detectLegacyOutput(directory: string): OutputKind | null {
  if (readContent(directory, MARKER_NAME).trimEnd() !== MARKER_TEXT) return null;
  return existsSync(join(directory, 'base-path.txt')) ? 'site' : 'mdx';
}

function createSiteFileMatcher(directory: string, newFiles: Set<string>): (path: string) => boolean {
  const errorPage = readContent(directory, '404.html');
  const homePage = readContent(directory, 'index.html');
  const siteUrl = /<link rel="canonical" href="([^"]+)">/.exec(homePage)?.[1];
  return (path) => {
    if (ASSET_PATTERNS.some((pattern) => pattern.test(path))) return true;
    if (/^(?:icon\.\w+|custom-\d+\.css)$/.test(path)) return (homePage + errorPage).includes(`/${path}">`);
    if (FEED.test(path)) return readContent(directory, path).includes('<feed xmlns="http://www.w3.org/2005/Atom"><id>');
    if (/^sitemap(?:-\d+)?\.xml$/.test(path)) {
      return siteUrl !== undefined && readContent(directory, path).includes(`><loc>${siteUrl}`);
    }
    if (!/(?:^|\/)index\.html$|^404\.html$/.test(path)) return false;
    const html = readContent(directory, path);
    if (!html.startsWith(PAGE_PREFIX)) return false;
    if (BUILT_IN_PAGE.test(path) || newFiles.has(path)) return true;
    // Only the canonical URL distinguishes a page rendered from hand-written MDX from a user's copy of a page.
    const pageUrl = encodeURI(path.slice(0, -'index.html'.length));
    return siteUrl !== undefined && html.includes(`<link rel="canonical" href="${siteUrl}${pageUrl}">`);
  };
}

/** The relative paths in `directory` that mergebook 0.1.0 wrote as `kind`. `newFiles` are about to be published. */
export function listLegacyFiles(directory: string, kind: OutputKind, newFiles: string[]): string[] {
  if (detectLegacyOutput(directory) !== kind) return [];
  const isGenerated =
    kind === 'site'
      ? createSiteFileMatcher(directory, new Set(newFiles))
      : (path: string): boolean => path.endsWith('.mdx') && isGeneratedMdx(path, readContent(directory, path));
  return [MARKER_NAME, ...listFilePaths(directory).filter(isGenerated)];
}
