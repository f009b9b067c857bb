import { dedentLines, findEndIndex, findFenceEnd, getIndent, isBlank, LIST_MARKER, opensFence } from './lines.ts';
import type { SourceLine } from './types.ts';

export interface Block {
  type: 'heading' | 'item' | 'paragraph' | 'code' | 'table';
  line: number;
  /** The content, without a heading's or an item's marker. */
  lines: SourceLine[];
  /** For a heading: 0 if overlined, else 1 to 6, or `LABEL_DEPTH`. */
  depth: number;
}

/** The depth of a paragraph that serves as a heading. */
export const LABEL_DEPTH = 7;

/** What stands between these two lines is not read. */
export const [SKIP_START, SKIP_END] = ['<!-- mergebook:skip -->', '<!-- /mergebook:skip -->'];

/** AsciiDoc and RDoc use `=` in place of `#`. */
const PREFIXED_HEADING = /^ {0,3}(#{1,6}|={1,6}) +(?=[^\s=])/;
const RULE = /^ {0,3}(?:={3,}|-{3,}|\*{3,}|_{3,}|\* \* \*|- - -) *$/;
const CREDIT = /\(\[?#\d+/;
const UNDERLINE = /^(?:={2,}|-{3,}) *$/;
const TABLE_DELIMITER = /^(?=[^|]*\|)(?=[^-]*-)[ |:-]+$/;
const LAYOUT_HTML = /^ *(?:<\/?(?:a|details|summary|div|p|br|hr|table|tr|td|th|img)\b[^<>]*> *)+$|^ *<summary>/i;

export const getFirstLine = (block: Block | undefined): string => block?.lines[0]?.text.trim() ?? '';

/** Returns the index after the `SKIP_END` that closes the region, or `start` if the region is not closed. */
function findSkipEnd(lines: SourceLine[], start: number): number {
  const end = findEndIndex(lines, start, (text) => text === SKIP_START || text === SKIP_END);
  return lines[end]?.text === SKIP_END ? end + 1 : start;
}

/**
 * Splits Markdown into top-level blocks by line structure. It is more lenient than CommonMark about indentation, and
 * builds no tree, since entries are slices of the source.
 */
export function readBlocks(lines: SourceLine[]): Block[] {
  const blocks: Block[] = [];
  const getText = (index: number): string => lines[index]?.text ?? '';
  const isUnderlined = (index: number): boolean => UNDERLINE.test(getText(index + 1));
  const startsBlock = (text: string, index: number): boolean =>
    [LIST_MARKER, PREFIXED_HEADING, RULE, LAYOUT_HTML, /^ *<!--/].some((pattern) => pattern.test(text)) ||
    opensFence(text) ||
    TABLE_DELIMITER.test(getText(index + 1));

  let index = 0;
  for (let line = lines[0]; line; line = lines[index]) {
    const start = index++;
    const { text, number } = line;
    const addBlock = (type: Block['type'], content = lines.slice(start, index), depth = 0): void => {
      blocks.push({ type, line: number, lines: content, depth });
    };
    if (isBlank(line) || RULE.test(text) || LAYOUT_HTML.test(text)) continue;
    const heading = PREFIXED_HEADING.exec(text);
    const marker = LIST_MARKER.exec(text);
    if (text === SKIP_START) index = findSkipEnd(lines, index);
    else if (/^ *<!--/.test(text)) index = findEndIndex(lines, start, (next) => next.includes('-->')) + 1;
    else if (opensFence(text)) {
      index = findFenceEnd(lines, start);
      addBlock('code');
    } else if (heading) {
      const title = text
        .slice(heading[0].length)
        .trimEnd()
        .replace(/ [#=]{1,6}$/, '');
      addBlock('heading', [{ text: title, number }], heading[1]?.length);
    } else if (marker) {
      const minimumIndent = getIndent(text) + 2;
      // A marker that is indented one column too far still owns the paragraphs and lists below it, up to its credits.
      const nextText = getText(findEndIndex(lines, index, (next) => getIndent(next) >= 0));
      const isMisaligned =
        getIndent(text) > 0 && getIndent(nextText) === minimumIndent - 1 && !LIST_MARKER.test(nextText);
      index = findEndIndex(lines, index, (next, nextIndex) => {
        const indent = getIndent(next);
        if (indent < 0 || indent >= minimumIndent) return false;
        if (isMisaligned && indent === minimumIndent - 1)
          return LIST_MARKER.test(next) && CREDIT.test(getText(nextIndex - 1));
        const isLabel = indent === 0 && /^(?:\*\*[^*]+\*\*:?|[A-Z][\w ]{2,30}:)$/.test(next);
        return isBlank(lines[nextIndex - 1]) || isLabel || startsBlock(next, nextIndex) || isUnderlined(nextIndex);
      });
      const rest = dedentLines(lines.slice(start + 1, index), marker[0].length);
      addBlock('item', [{ text: text.slice(marker[0].length), number }, ...rest]);
    } else if (isUnderlined(start)) {
      const underline = getText(index++);
      addBlock('heading', [line], getText(start - 1) === underline ? 0 : underline.startsWith('=') ? 1 : 2);
    } else if (TABLE_DELIMITER.test(getText(index))) {
      index = findEndIndex(lines, index, (next) => !next.includes('|'));
      addBlock('table');
    } else {
      index = findEndIndex(
        lines,
        index,
        (next, nextIndex) => getIndent(next) < 0 || startsBlock(next, nextIndex) || isUnderlined(nextIndex),
      );
      addBlock('paragraph');
    }
  }
  return blocks;
}

/** The inverse of `readBlocks`, with headings in bold so that the result fits into a note. */
export function flattenBlocks(blocks: Block[]): SourceLine[] {
  return blocks.flatMap((block, index) => {
    const { type, line: number, lines } = block;
    const gap = index === 0 || (type === 'item' && blocks[index - 1]?.type === 'item') ? [] : [{ text: '', number }];
    if (type === 'heading') {
      const title = getFirstLine(block);
      return [...gap, { text: title.includes('**') ? title : `**${title}**`, number }];
    }
    if (type !== 'item') return [...gap, ...lines];
    const content = lines.slice(0, lines.findLastIndex((line) => !isBlank(line)) + 1);
    return [...gap, ...content.map((line, row) => ({ ...line, text: line.text && (row ? '  ' : '- ') + line.text }))];
  });
}
