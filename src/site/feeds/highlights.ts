import { readFileSync } from 'node:fs';
import type { ElementContent, Root, RootContent } from 'hast';
import { markdownToHast, mdxToHast } from 'satteri';
import { serializeHast } from '../../markdown/compile-markdown.ts';
import type { Site } from '../site.ts';

/** Keeps the Markdown of `nodes`. A feed cannot run components or expressions, so only their children remain. */
function toStaticNodes(nodes: RootContent[], resolveUrl: (href: string) => string): ElementContent[] {
  return nodes.flatMap((node): ElementContent[] => {
    if (node.type === 'text') return [node];
    const children = 'children' in node ? toStaticNodes(node.children, resolveUrl) : [];
    if (node.type !== 'element') return children;
    // The bundler renames images, so their source paths do not exist in the site.
    if (node.tagName === 'img') return [{ type: 'text', value: node.properties['alt'] ?? '' }];
    const { href } = node.properties;
    return [{ ...node, properties: typeof href === 'string' ? { href: resolveUrl(href) } : {}, children }];
  });
}

/** Returns the hand-written highlights of the release `tag` as HTML, or '' if it has none. */
export function readHighlightsHtml({ handWritten, urls }: Site, tag: string): string {
  const file = handWritten.releases.find(({ id, body }) => id === tag && body !== '')?.file;
  if (file === undefined) return '';
  const resolveUrl = (href: string): string => {
    if (/^(?:[a-z][a-z\d+.-]*:|\/\/)/i.test(href)) return href;
    if (!href.startsWith('/')) return urls.release(tag) + href;
    return href.startsWith(urls.base) ? href : urls.base + href.slice(1);
  };
  const parse = file.endsWith('.mdx') ? mdxToHast : markdownToHast;
  return serializeHast(toStaticNodes((parse(readFileSync(file, 'utf8')) as Root).children, resolveUrl));
}
