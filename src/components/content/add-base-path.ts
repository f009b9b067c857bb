/** Text and code are escaped, so `<` starts a tag. */
const ROOT_RELATIVE_URL = /(<(?:a|img|source|video|audio)\s(?:[^<>]*?\s)?(href|src)=["']?)(\/(?!\/)[^"'\s>]*)/gi;

/**
 * Prefixes the root-relative URLs in `html`: links with `historyBase`, and media, which are public files, with
 * `siteBase`. A URL that has the prefix is kept, because Astro's assets and Markdown links in MDX have it.
 */
export const addBasePath = (html: string, siteBase: string, historyBase: string): string =>
  html.replace(ROOT_RELATIVE_URL, (match, tagStart: string, attribute: string, url: string) => {
    if ([siteBase, historyBase].some((base) => base !== '/' && url.startsWith(base))) return match;
    return tagStart + (attribute.toLowerCase() === 'href' ? historyBase : siteBase) + url.slice(1);
  });
