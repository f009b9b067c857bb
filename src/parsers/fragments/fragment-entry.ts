import { type Block, flattenBlocks, readBlocks } from '../changelog/blocks.ts';
import { parseEntry } from '../changelog/entries/parse-entry.ts';
import { readMarkdownLines } from '../changelog/formats/read-lines.ts';
import type { EntryContext } from '../changelog/labels.ts';
import type { ChangelogEntry } from '../changelog/types.ts';

/**
 * The entries of a fragment's `text`, which starts at `line`: one per item if it is only a list, else at most one.
 * The extension of `path` selects the markup.
 */
export function parseFragmentText(path: string, text: string, line: number, context: EntryContext): ChangelogEntry[] {
  const blocks = readBlocks(readMarkdownLines(path, text));
  const isItem = ({ type }: Block): boolean => type === 'item';
  const sources = blocks.every(isItem) ? blocks.map(({ lines }) => lines) : [flattenBlocks(blocks)];
  return sources
    .map((lines) => parseEntry(lines, context))
    .filter((entry) => entry.text !== '')
    .map((entry) => ({ ...entry, line: entry.line + line - 1 }));
}
