import type { Nodes } from 'mdast';
import { markdownToMdast, mdxToMdast } from 'satteri';
import { normalizeHttpUrl } from './http-url.ts';

const CODE_NODE = /^mdx(?:jsEsm|FlowExpression|TextExpression)$/;

/**
 * Returns the Markdown in `source`, without imports, expressions and the tags of components. A relative link is resolved
 * with `resolveUrl`, or replaced by its label if that returns null. Throws if `isMdx` and `source` is not valid MDX.
 */
export function mdxToMarkdown(source: string, resolveUrl: (url: string) => string | null, isMdx = true): string {
  const getStart = (node: Nodes): number => node.position?.start.offset ?? 0;
  const getEnd = (node: Nodes): number => node.position?.end.offset ?? 0;

  function convertRange(children: Nodes[], start: number, end: number): string {
    let [output, offset] = ['', start];
    for (const child of children) {
      output += source.slice(offset, getStart(child)) + convertNode(child);
      offset = getEnd(child);
    }
    return output + source.slice(offset, end);
  }

  function convertNode(node: Nodes): string {
    if (CODE_NODE.test(node.type)) return '';
    const children: Nodes[] = 'children' in node ? node.children : [];
    const [first, last] = [children[0], children.at(-1)];
    const convertChildren = (): string => (first && last ? convertRange(children, getStart(first), getEnd(last)) : '');
    if (node.type.startsWith('mdxJsx')) {
      // MDX has no indented code, so the content of a component may be indented.
      const indent = (first?.position?.start.column ?? 1) - (node.position?.start.column ?? 1);
      return convertChildren().replaceAll(`\n${' '.repeat(Math.max(0, indent))}`, '\n');
    }
    if ((node.type === 'link' || node.type === 'image') && normalizeHttpUrl(node.url) === null) {
      const [label, url] = [node.type === 'link' ? convertChildren() : (node.alt ?? ''), resolveUrl(node.url)];
      return url === null ? label : `[${label}](<${url}>)`;
    }
    return convertRange(children, getStart(node), getEnd(node));
  }

  return convertRange((isMdx ? mdxToMdast : markdownToMdast)(source).children, 0, source.length);
}
