import type { Delete, Emphasis, Image, ImageReference, Link, LinkReference, PhrasingContent, Strong } from 'mdast';
import { cleanText } from './clean-text.ts';
import { getSourceText, type ParsedMarkdown } from './parse-markdown.ts';
import { normalizeHttpUrl } from './http-url.ts';

const DELIMITERS = { emphasis: '_', strong: '**', delete: '~~' } as const;

export interface LinkSpan {
  type: 'link';
  /** An absolute HTTP(S) URL. */
  url: string;
  label: Span[];
  /** The pull request number, if `url` may refer to a pull request of this project. */
  pr?: number | undefined;
}

/** An inline token. User text is reduced to these types only. */
export type Span = { type: 'text' | 'code' | 'open' | 'close'; value: string } | LinkSpan;

/** Flattens the inline `nodes` of a paragraph, heading or table cell. Bare URLs become text spans. */
export function toSpans(nodes: PhrasingContent[], parsed: ParsedMarkdown, inLink = false): Span[] {
  const spans: Span[] = [];
  const openDelimiters = new Set<string>();

  function addText(value: string): void {
    const last = spans.at(-1);
    if (last?.type === 'text') last.value += value;
    else if (value) spans.push({ type: 'text', value });
  }

  function addEmphasis(node: Emphasis | Strong | Delete): void {
    const literal = getLiteralDelimiter(node, parsed.source);
    const value = DELIMITERS[node.type];
    if (literal || openDelimiters.has(value)) {
      addText(literal);
      node.children.forEach(addNode);
      addText(literal);
      return;
    }
    const last = spans.at(-1);
    if (last?.type === 'close' && last.value === value) spans.pop();
    else spans.push({ type: 'open', value });
    openDelimiters.add(value);
    node.children.forEach(addNode);
    openDelimiters.delete(value);
    if (spans.at(-1)?.type === 'open') spans.pop();
    else spans.push({ type: 'close', value });
  }

  function addLink(node: Link | LinkReference | Image | ImageReference): void {
    const sourceText = getSourceText(node, parsed);
    if (node.type === 'link' && !sourceText.startsWith('[')) {
      addText(sourceText);
      return;
    }
    const url = normalizeHttpUrl(
      cleanText(('url' in node ? node : parsed.definitions.get(node.identifier))?.url ?? ''),
    );
    if (url === null) {
      addText(sourceText);
      return;
    }
    const label: Span[] =
      'children' in node
        ? toSpans(node.children, parsed, true)
        : [{ type: 'text', value: cleanText(node.alt ?? '').trim() || 'image' }];
    const hasVisibleLabel = label.some((span) => (span.type === 'text' || span.type === 'code') && span.value.trim());
    if (inLink) addText(spansToText(label));
    else spans.push({ type: 'link', url, label: hasVisibleLabel ? label : [{ type: 'text', value: url }] });
  }

  function addNode(node: PhrasingContent): void {
    if (node.type === 'text') addText(cleanText(node.value));
    else if (node.type === 'break') addText('\n');
    else if (node.type === 'inlineCode') spans.push({ type: 'code', value: cleanText(node.value) });
    else if (node.type === 'emphasis' || node.type === 'strong' || node.type === 'delete') addEmphasis(node);
    else if (node.type === 'link' || node.type === 'linkReference') addLink(node);
    else if (node.type === 'image' || node.type === 'imageReference') addLink(node);
    else addText(getSourceText(node, parsed));
  }

  nodes.forEach(addNode);
  return spans;
}

export function spansToText(spans: Span[]): string {
  let text = '';
  for (const span of spans) {
    if (span.type === 'link') text += spansToText(span.label);
    else if (span.type === 'text' || span.type === 'code') text += span.value;
  }
  return text;
}

/** Returns the delimiter of unintended emphasis (`2*3*4`, `__init__`, `~5 to 6~`), or '' for real emphasis. */
function getLiteralDelimiter(node: Emphasis | Strong | Delete, source: string): string {
  const start = node.position?.start.offset ?? 0;
  if (node.type === 'delete') return source.startsWith('~~', start) ? '' : '~';
  if (node.type === 'strong') return /^__[a-z\d_]+__$/.test(source.slice(start, node.position?.end.offset)) ? '__' : '';
  return source[start] === '*' && /[a-z\d/.=-]/i.test(source.charAt(start - 1)) ? '*' : '';
}
