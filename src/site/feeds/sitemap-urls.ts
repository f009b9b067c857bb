import type { Site } from '../site.ts';

/** The URL paths that search engines should index. */
export function listSitemapPaths({ index, project, urls, handWritten }: Site): string[] {
  return [
    urls.base,
    ...['releases/', 'releases/unreleased/', 'compare/', 'security/'].map((path) => urls.to(path)),
    ...handWritten.pages.map(({ id }) => urls.page(id)),
    ...index.releases.flatMap(({ tag, marker, aliasOf }) => (marker || aliasOf !== null ? [] : urls.release(tag))),
    ...(project.sigs.length > 0 ? [urls.to('sigs/')] : []),
    ...project.sigs.map(({ id }) => urls.sig(id)),
    ...index.changes.map((change) => urls.change(change)),
  ];
}
