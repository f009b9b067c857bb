import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import { decodeHTML } from 'entities';

/** Returns the relative paths of the files in `directory`, such as `pr/12/index.html`. */
export const listSiteFiles = (directory: string) =>
  readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(directory, join(entry.parentPath, entry.name)));

export const listSitePages = (directory: string) => listSiteFiles(directory).filter((file) => file.endsWith('.html'));

export const getGzippedSize = (directory: string, file: string) => gzipSync(readFileSync(join(directory, file))).length;

/** Returns each internal `href`, `src` and `action` whose target file or fragment does not exist. */
export function findBrokenLinks(directory: string, base: string) {
  const files = new Set(listSiteFiles(directory));
  const readSiteFile = (file: string) => readFileSync(join(directory, file), 'utf8');
  const listIds = (file: string) =>
    readSiteFile(file)
      .match(/(?<= id=")[^"]*/g)
      ?.map((id) => decodeHTML(id)) ?? [];
  const brokenLinks: string[] = [];
  for (const page of listSitePages(directory)) {
    const pageUrl = new URL(base + page, 'https://site.invalid');
    for (const [, target] of readSiteFile(page).matchAll(/<[a-z][^<>]*? (?:href|src|action)="([^"]*)"/g)) {
      if (/^(https?|mailto):/.test(target!)) continue;
      const { pathname, hash } = new URL(target!.replaceAll('&amp;', '&'), pageUrl);
      const file = decodeURIComponent(pathname.slice(base.length)).replace(/(?<=^|\/)$/, 'index.html');
      const exists = pathname.startsWith(base) && files.has(file);
      if (!exists || (hash && !listIds(file).includes(decodeURIComponent(hash.slice(1))))) {
        brokenLinks.push(`${page}: ${target}`);
      }
    }
  }
  return brokenLinks;
}
