import type { SourceLine } from './types.ts';

const FENCE_OPENER = /^ *(?:(`{3,})[^`]*$|(~{3,})(?!~))/;
export const LIST_MARKER = /^( *)(?:[-*+•]|(?<= )o|\d{1,3}[.)])[ \u00a0]+(?=\S)/;
export const CODE_SPAN = '``[^`]+(?:`[^`]+){0,4}``|`[^`]+`';

/** Splits `text` at any line ending, and expands the tabs of indentation and list markers. */
export function splitLines(text: string): SourceLine[] {
  return text
    .replace(/^\uFEFF/, '')
    .split(/\r\n?|[\n\u2028\u2029]/)
    .map((line, index) => ({
      text: line.includes('\t')
        ? line.replace(/^[ \t]*(?:[-*+]\t)?/, (indent) => indent.replace(/(?<=\S)\t/, '   ').replaceAll('\t', '    '))
        : line,
      number: index + 1,
    }));
}

/** The column of the first non-space character, or -1 for a blank line. */
export const getIndent = (text: string): number => text.search(/\S/);

export const isBlank = (line: SourceLine | undefined): boolean => getIndent(line?.text ?? '') < 0;

export const dedentLines = (lines: SourceLine[], columnCount: number): SourceLine[] =>
  lines.map(({ text, number }) => {
    const indent = getIndent(text);
    return { text: indent < 0 ? '' : text.slice(Math.min(indent, columnCount)), number };
  });

export const joinLines = (lines: SourceLine[]): string => lines.map(({ text }) => text).join('\n');

/** The first index from `start` whose line satisfies `isEnd`, or the line count. */
export function findEndIndex(
  lines: SourceLine[],
  start: number,
  isEnd: (text: string, index: number) => boolean,
): number {
  let index = start;
  while (index < lines.length && !isEnd(lines[index]?.text ?? '', index)) index++;
  return index;
}

export const opensFence = (text: string): boolean => FENCE_OPENER.test(text);

/** The index after the code fence that opens at `start`. A release heading ends an unclosed fence. */
export function findFenceEnd(lines: SourceLine[], start: number): number {
  const match = FENCE_OPENER.exec(lines[start]?.text ?? '');
  const marker = match?.[1] ?? match?.[2] ?? '';
  const isCloser = (text: string): boolean => text.trimStart().startsWith(marker) && /^(?:`+|~+)$/.test(text.trim());
  const end = findEndIndex(
    lines,
    start + 1,
    (text, index) => isCloser(text) || (/^#{1,2} \[?v?\d+\.\d+\.\d/.test(text) && isBlank(lines[index - 1])),
  );
  return isCloser(lines[end]?.text ?? '') ? end + 1 : end;
}
