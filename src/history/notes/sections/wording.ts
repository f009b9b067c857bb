import { splitWords } from '../redact.ts';

const STOP_WORDS = new Set(
  'a an and are as at be by for from has have in is it its now of on or that the this to was were when which with'.split(
    ' ',
  ),
);
/** A word in more documents than this finds no candidates, which keeps a search independent of the release's size. */
const MAX_POSTING_COUNT = 40;
const MAX_SUMMARY_LENGTH = 600;

/** Returns the distinct stems of the content words of `text`. */
export function extractStems(text: string): Set<string> {
  const prose = text.replace(/https?:\/\/[^\s)>]+|:[\w:]{1,20}:(?=`)|\bv(?=\d)/g, ' ');
  // A version is one word, so that 1.1.0 does not match 1.0.1.
  const words = splitWords(prose.replace(/(?<=\d)\.(?=\d)/g, 'x'));
  return new Set(
    words.filter((word) => !STOP_WORDS.has(word)).map((word) => word.replace(/(?<=\p{L}{3})(?:ing|e[sd]?|s)$/u, '')),
  );
}

/** Returns the stems of the first paragraph of a note. */
export const extractSummaryStems = (text: string): Set<string> =>
  extractStems(text.slice(0, MAX_SUMMARY_LENGTH).split(/\n\n|\n *[-*+] /, 1)[0] ?? '');

/** Returns the Dice coefficient of two sets, from 0 to 1. */
export const getSimilarity = (a: Set<string>, b: Set<string>): number =>
  (2 * a.intersection(b).size) / Math.max(a.size + b.size, 1);

/** Returns the share of `stems` that `other` contains, from 0 to 1. */
export const getContainment = (stems: Set<string>, other: Set<string>): number =>
  stems.intersection(other).size / Math.max(stems.size, 1);

export interface WordingDocument<T> {
  value: T;
  stems: Set<string>;
}

/** Creates a function that returns the `documents` that share an uncommon stem with a query, in their order. */
export function createWordingIndex<T>(documents: WordingDocument<T>[]): (stems: Set<string>) => WordingDocument<T>[] {
  const postings = new Map<string, number[]>();
  for (const [documentIndex, { stems }] of documents.entries())
    for (const stem of stems) postings.getOrInsert(stem, []).push(documentIndex);
  return (stems) => {
    const lists = [...stems]
      .map((stem) => postings.get(stem) ?? [])
      .filter(({ length }) => length <= MAX_POSTING_COUNT);
    return [...new Set(lists.flat())].sort((a, b) => a - b).flatMap((documentIndex) => documents[documentIndex] ?? []);
  };
}
