import type { Nodes } from 'mdast';
import { cleanText } from './clean-text.ts';
import { getSourceText, isPlainLine, parseMarkdown, type ParsedMarkdown } from './parse-markdown.ts';
import { spansToText, toSpans } from './spans.ts';
import { getCodeText } from './write-blocks.ts';

/** Returns the visible text of `markdown` as a single line. */
export function markdownToPlainText(markdown: string): string {
  const text = cleanText(markdown);
  const parsed = isPlainLine(text) ? null : parseMarkdown(text);
  return (parsed ? getNodeText(parsed.root, parsed) : text).replace(/\s{2,}|[^\S ]/g, ' ').trim();
}

function getNodeText(node: Nodes, parsed: ParsedMarkdown): string {
  if (node.type === 'paragraph' || node.type === 'heading' || node.type === 'tableCell') {
    return spansToText(toSpans(node.children, parsed));
  }
  if (node.type === 'code') return getCodeText(node, parsed);
  if (node.type === 'definition' && parsed.definitions.get(node.identifier) !== node)
    return getSourceText(node, parsed);
  return 'children' in node ? node.children.map((child) => getNodeText(child, parsed)).join(' ') : '';
}
