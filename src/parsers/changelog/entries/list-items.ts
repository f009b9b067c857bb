import { type Block, getFirstLine, readBlocks } from '../blocks.ts';
import { applyLabel, type EntryContext, isCategoryLabel } from '../labels.ts';
import type { SourceLine } from '../types.ts';

export interface EntrySource {
  lines: SourceLine[];
  context: EntryContext;
}

const MAX_GROUP_DEPTH = 3;
const GROUP_LABEL = /^(?:\*\*[^*\s]+(?: [^*\s]+)?\*\*:?|[^\s[]+:|\[[\w -]+\])$/;
/** A link to an anchor, to another changelog of the repository or to a version. */
const NAVIGATION_LINK =
  /^\[(?:[^[\]]+\]\((?=#|(?!https?:)[^()]*?(?:change|release|history|news))|(?:change ?log\W)?v?\d+(?:\.[\dx]|(?=\]))[^[\]]*\]\()[^()]*\)$/i;
const DEPENDENCY_ROW = /^[^\s:]+: \[?v?[\da-f][\w.+-]*(?: → [\w.+-]+)?(?:\]\([^()]*\))?$/;
const WORKSPACE_UPDATE = /^Updated dependencies(?: \[|:?$)|^@?[\w./-]+@\d[\w.-]*$/;

/** The entries of a list item: none for navigation and dependency rows, and several if it only labels a nested list. */
export function expandItem(item: Block, context: EntryContext, depth = 0): EntrySource[] {
  const text = getFirstLine(item);
  if (context.role === 'skip' || NAVIGATION_LINK.test(text) || WORKSPACE_UPDATE.test(text)) return [];
  if (context.role === 'dependencies' && DEPENDENCY_ROW.test(text)) return [];
  if (/^@\S+ made their first contribution/.test(text)) return [];
  const mayBeGroup = depth < MAX_GROUP_DEPTH && item.lines.length > 1 && text.length < 50;
  if (mayBeGroup && (GROUP_LABEL.test(text) || isCategoryLabel(text.replace(/ \([a-z ]+\)$/i, '')))) {
    const children = readBlocks(item.lines.slice(1));
    if (children.length > 0 && children.every(({ type }) => type === 'item')) {
      const childContext = applyLabel(context, text);
      return children.flatMap((child) => expandItem(child, childContext, depth + 1));
    }
  }
  return [{ lines: item.lines, context }];
}

/** The entries of a table that has a description column and a commit or PR column. Null for any other table. */
export function expandTable(table: Block, context: EntryContext): EntrySource[] | null {
  const splitCells = (row: string): string[] =>
    row
      .trim()
      .replace(/^\|/, '')
      .split(/(?<!\\)\|/)
      .map((cell) => cell.trim().replaceAll('\\|', '|'));
  const columns = splitCells(getFirstLine(table));
  const findColumn = (pattern: RegExp): number => columns.findIndex((column) => pattern.test(column));
  const textIndex = findColumn(/^(?:description|change|summary|title|subject)$/i);
  const referenceIndex = findColumn(/^(?:commit|pr|pull request|issue)s?$/i);
  const kindIndex = findColumn(/^(?:type|kind)$/i);
  if (textIndex < 0 || referenceIndex < 0) return null;
  return table.lines.slice(2).map(({ text, number }) => {
    const cells = splitCells(text);
    const reference = cells[referenceIndex] ? ` (${cells[referenceIndex]})` : '';
    return {
      lines: [{ text: (cells[textIndex] ?? '') + reference, number }],
      context: { ...applyLabel(context, cells[kindIndex] ?? ''), area: context.area },
    };
  });
}
