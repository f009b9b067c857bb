/** Maximum depth of nested blockquotes, lists, emphasis and links. A list and its item count as two levels. */
export const MAX_NESTING = 32;
/** The parser's autolink detection is quadratic in word length. */
export const MAX_WORD_LENGTH = 4000;
/** Short rows are padded, so a small input can produce a huge table. */
export const MAX_TABLE_CELLS = 100_000;
/** About 1.5 times GitHub's limit for a pull request body. */
export const MAX_LENGTH = 100_000;

const LONG_WORD_PATTERN = new RegExp(`(?<![^ \\t\\n])[^ \\t\\n]{${MAX_WORD_LENGTH + 1}}`);
/** The parser is quadratic in the container markers of one line. 200 is far above `MAX_NESTING`. */
const DEEP_NESTING_PATTERN = /^(?:[ \t]*(?:>|[-+*][ \t]|\d{1,9}[.)][ \t])){200}/m;
const TABLE_DELIMITER_ROW_PATTERN = /^[ \t>|:-]+$/gm;

/** Returns whether `text` is too expensive to parse. Exact nesting depth is checked later, on the syntax tree. */
export function exceedsParserLimits(text: string): boolean {
  if (text.length > MAX_LENGTH || DEEP_NESTING_PATTERN.test(text)) return true;
  if (text.length > MAX_WORD_LENGTH && LONG_WORD_PATTERN.test(text)) return true;
  return text.includes('|') && estimateMaxCellCount(text) > MAX_TABLE_CELLS;
}

function estimateMaxCellCount(text: string): number {
  let columnCount = 0;
  for (const delimiterRow of text.match(TABLE_DELIMITER_ROW_PATTERN) ?? [])
    columnCount = Math.max(columnCount, delimiterRow.split('|').length);
  return columnCount * text.split('\n').length;
}
