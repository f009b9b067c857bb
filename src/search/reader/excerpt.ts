import { FIELDS, type Field, type FieldTexts } from '../format.ts';
import { getTermRanges, type Range } from '../tokenize.ts';
import { findTermIndexes } from './note-lookup.ts';
import type { Hit } from './hit.ts';

/** A run of excerpt text, and whether it is highlighted. */
export type ExcerptSegment = [text: string, isHighlighted: boolean];

const EXCERPT_LENGTH = 220;
const CONTEXT_BEFORE_LENGTH = 50;
const MAX_CANDIDATE_WINDOWS = 50;

function findHighlightRanges(text: string, field: Field, { terms, literal, words }: Hit): Range[] {
  if (literal) {
    // Only the dot needs escaping in an identifier. `--ssh-user` must not match within `--ssh-user-file`.
    const continuation = literal.includes('-') ? '-?\\w' : '\\w';
    const pattern = new RegExp(`(?<!\\w)${literal.replaceAll('.', '\\.')}(?!${continuation})`, 'gi');
    return [...text.matchAll(pattern)].map(({ 0: match, index }) => [index, index + match.length]);
  }
  const matched = new Set(words && field !== 'description' ? findTermIndexes(words, text).flat() : terms?.(field));
  return matched.size > 0 ? getTermRanges(text).filter((_, index) => matched.has(index)) : [];
}

/** Returns the single-line window of `text` that contains the most `ranges`, aligned to word boundaries. */
function findBestWindow(text: string, ranges: Range[]): Range {
  const getWindowAround = (index: number): Range => {
    const lineStart = index === 0 ? 0 : text.lastIndexOf('\n', index - 1) + 1;
    const lineEnd = `${text}\n`.indexOf('\n', index);
    const from = Math.min(index - CONTEXT_BEFORE_LENGTH, lineEnd - EXCERPT_LENGTH);
    const afterSpace = text.indexOf(' ', from) + 1 || Infinity;
    const start = index - lineStart < EXCERPT_LENGTH / 2 || from <= lineStart ? lineStart : Math.min(afterSpace, index);
    if (lineEnd - start <= EXCERPT_LENGTH) return [start, lineEnd];
    const space = text.lastIndexOf(' ', start + EXCERPT_LENGTH);
    return [start, space > index ? space : start + EXCERPT_LENGTH];
  };
  const countRanges = ([start, end]: Range): number => ranges.filter(([from, to]) => from >= start && to <= end).length;
  const windows = ranges.slice(0, MAX_CANDIDATE_WINDOWS).map(([index]) => getWindowAround(index));
  return windows.reduce(
    (best, window) => (countRanges(window) > countRanges(best) ? window : best),
    windows[0] ?? getWindowAround(0),
  );
}

function toSegments(text: string, ranges: Range[], [start, end]: Range): ExcerptSegment[] {
  const isTruncatedAt = (index: number): boolean => (text[index] ?? '\n') !== '\n';
  const segments: ExcerptSegment[] = [[isTruncatedAt(start - 1) ? '… ' : '', false]];
  let index = start;
  for (const [from, to] of ranges.filter(([from, to]) => from >= start && to <= end)) {
    segments.push([text.slice(index, from), false], [text.slice(from, to), true]);
    index = to;
  }
  segments.push([text.slice(index, end) + (isTruncatedAt(end) ? ' …' : ''), false]);
  return segments.filter(([segmentText]) => segmentText !== '');
}

/** Returns the full title, a note excerpt and, if needed to show the match, a description excerpt. */
export function buildExcerpts(texts: FieldTexts, hit: Hit): Record<Field, ExcerptSegment[]> {
  const [note = [], title = [], description = []] = FIELDS.map((field) =>
    findHighlightRanges(texts[field], field, hit),
  );
  const includesDescription = description.length > 0 && (!hit.literal || note.length + title.length === 0);
  return {
    title: toSegments(texts.title, title, [0, texts.title.length]),
    note: texts.note === texts.title ? [] : toSegments(texts.note, note, findBestWindow(texts.note, note)),
    description: includesDescription
      ? toSegments(texts.description, description, findBestWindow(texts.description, description))
      : [],
  };
}
