import type { ElementContent, Root, RootContent } from 'hast';
import { hastToHtml, mdxToHast } from 'satteri';
import type { Forge } from '../model/project.ts';
import { sanitizeMarkdown } from './sanitize-markdown.ts';
import { transformHast, type SiteLinks } from './transform-hast.ts';

const PARSER_OPTIONS = { position: false, features: { frontmatter: false, gfm: { footnotes: false } } };

/** Parses the output of `sanitizeMarkdown` in the MDX dialect. It contains no code, so it needs no bundler. */
export const parseSanitizedMdx = (mdx: string): RootContent[] =>
  mdx ? (mdxToHast(mdx, PARSER_OPTIONS) as Root).children : [];

/** Compiles untrusted Markdown to a safe HTML syntax tree. */
export const compileMarkdown = (markdown: string, forge: Forge | null, links: SiteLinks): ElementContent[] =>
  transformHast(parseSanitizedMdx(markdown && sanitizeMarkdown(markdown, { dialect: 'mdx', forge })), links);

export const serializeHast = (nodes: ElementContent[]): string => (nodes.length > 0 ? hastToHtml(nodes).trim() : '');

export const getHastText = (nodes: ElementContent[]): string =>
  nodes
    .map((node) => (node.type === 'element' ? getHastText(node.children) : 'value' in node ? node.value : ''))
    .join('');
