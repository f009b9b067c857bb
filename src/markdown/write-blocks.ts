import type { Code, Heading, List, ListItem, Paragraph, PhrasingContent, RootContent, Table } from 'mdast';
import type { Forge } from '../model/project.ts';
import type { Dialect } from './escape-text.ts';
import { linkReferences } from './link-references.ts';
import { cleanText } from './clean-text.ts';
import { getSourceText, type ParsedMarkdown } from './parse-markdown.ts';
import { toSpans, type Span } from './spans.ts';
import { unwrapLines } from './unwrap-lines.ts';
import { getCodeFence, writeLine, writeParagraph } from './write-spans.ts';

export interface WriteOptions {
  dialect: Dialect;
  forge: Forge | null;
}

interface WriteContext extends WriteOptions {
  parsed: ParsedMarkdown;
  /** The source depths of the enclosing headings. */
  headingDepths: number[];
}

const ALIGNMENTS = { left: ':--', center: ':-:', right: '--:', none: '---' };

export const writeDocument = (parsed: ParsedMarkdown, options: WriteOptions): string =>
  writeBlocks(parsed.root.children, { ...options, parsed, headingDepths: [] }, false);

export const writePlainParagraph = (value: string, { forge, dialect }: WriteOptions): string =>
  writeParagraph(linkReferences([{ type: 'text', value }], forge), dialect);

export function writeCodeBlock(code: string, language = ''): string {
  const fence = getCodeFence(code, 3);
  return `${fence}${language}\n${code}\n${fence}`;
}

const toLinkedSpans = (nodes: PhrasingContent[], { parsed, forge }: WriteContext): Span[] =>
  linkReferences(toSpans(nodes, parsed), forge);

function writeBlocks(nodes: RootContent[], context: WriteContext, tight: boolean): string {
  let output = '';
  let useAlternateMarker = false;
  for (const node of nodes) {
    const block = node.type === 'list' ? writeList(node, context, useAlternateMarker) : writeBlock(node, context);
    if (!block) continue;
    // Adjacent lists merge unless their markers differ.
    useAlternateMarker = node.type === 'list' && !useAlternateMarker;
    const canInterruptParagraph = node.type === 'code' || (node.type === 'list' && (node.start ?? 1) === 1);
    output += (output && (tight && canInterruptParagraph ? '\n' : '\n\n')) + block;
  }
  return output;
}

function writeBlock(node: RootContent, context: WriteContext): string {
  if (node.type === 'paragraph') return writeParagraphNode(node, context);
  if (node.type === 'heading') return writeHeading(node, context);
  if (node.type === 'code') return writeCode(node, context);
  if (node.type === 'table') return writeTable(node, context);
  if (node.type === 'thematicBreak') return '___';
  if (node.type === 'blockquote') {
    const quoted = writeBlocks(node.children, context, false);
    return quoted && `> ${quoted.replaceAll('\n', '\n> ')}`;
  }
  if (node.type === 'definition' && context.parsed.definitions.get(node.identifier) === node) return '';
  return writePlainParagraph(getSourceText(node, context.parsed), context);
}

/** A paragraph with an explicit hard break is not unwrapped. */
function writeParagraphNode({ children }: Paragraph, { parsed, forge, dialect }: WriteContext): string {
  const spans = toSpans(children, parsed);
  const hasHardBreak = children.some(({ type }) => type === 'break');
  return writeParagraph(linkReferences(hasHardBreak ? spans : unwrapLines(spans), forge), dialect);
}

/**
 * `mdx`: nests the heading below the section heading. `markdown`: writes a paragraph, to keep the changelog outline.
 */
function writeHeading(node: Heading, context: WriteContext): string {
  const { dialect, headingDepths } = context;
  if (dialect === 'markdown') return writeParagraph(toLinkedSpans(node.children, context), dialect);
  const text = writeLine(toLinkedSpans(node.children, context), dialect, false).replace(/#$/, '\\#');
  if (!text) return '';
  while ((headingDepths.at(-1) ?? 0) >= node.depth) headingDepths.pop();
  headingDepths.push(node.depth);
  return `${'#'.repeat(Math.min(2 + headingDepths.length, 6))} ${text}`;
}

function writeCode(node: Code, { parsed }: WriteContext): string {
  const code = getCodeText(node, parsed);
  return code.trim() && writeCodeBlock(code, /^[\w+#-]{1,30}$/.test(node.lang ?? '') ? (node.lang ?? '') : '');
}

/** Returns the content of `node`. An unclosed fence may be unintended, so its opening line is included. */
export function getCodeText(node: Code, parsed: ParsedMarkdown): string {
  const sourceText = getSourceText(node, parsed);
  const code = cleanText(node.value);
  const fence = /^(?:`{3,}|~{3,})/.exec(sourceText)?.[0];
  if (!fence) return code;
  const lines = sourceText.trimEnd().split('\n');
  const lastLine = lines.at(-1)?.replace(/^[\s>]+/, '') ?? '';
  const isClosed = lines.length > 1 && lastLine.startsWith(fence) && /^(?:`+|~+)$/.test(lastLine);
  return isClosed ? code : `${lines[0] ?? ''}\n${code}`.trimEnd();
}

function writeList(list: List, context: WriteContext, useAlternateMarker: boolean): string {
  const loose = Boolean(list.spread) || list.children.some((item) => item.spread);
  const items = list.children.map((item, index) => {
    const number = Math.min((list.start ?? 1) + index, 999_999_999);
    const marker = list.ordered ? `${number}${useAlternateMarker ? ')' : '.'} ` : `${useAlternateMarker ? '*' : '-'} `;
    const content = getCheckboxPrefix(item) + writeBlocks(item.children, context, !loose);
    return marker + (content || '&nbsp;').replace(/\n(?!\n)/g, `\n${' '.repeat(marker.length)}`);
  });
  return items.join(loose ? '\n\n' : '\n');
}

/** Uses a character, because a checkbox input would be an unlabelled form control. */
function getCheckboxPrefix({ checked }: ListItem): string {
  if (typeof checked !== 'boolean') return '';
  return checked ? '☑ ' : '☐ ';
}

function writeTable(table: Table, context: WriteContext): string {
  const delimiterRow = (table.align ?? []).map((align) => ALIGNMENTS[align ?? 'none']);
  const rows = table.children.map((row) => {
    const cells = row.children.map((cell) => writeLine(toLinkedSpans(cell.children, context), context.dialect, true));
    // Renderers drop excess cells, so merge them into the last column.
    return [...cells.slice(0, delimiterRow.length - 1), cells.slice(delimiterRow.length - 1).join(' \\| ')];
  });
  return rows
    .toSpliced(1, 0, delimiterRow)
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}
