import type { Pagefind } from './pagefind.ts';

// Pagefind matches words that start with a term's stem. If there are none, it falls back to the longest indexed prefix
// of the term, so `999999` matches `99`. This module uses that fallback as a probe, and excludes it from the results.

export interface Occurrences {
  /** In ascending order. */
  positions: number[];
  /** The positions of whole-word matches. Null if all matches have equal weight. */
  wholeWordPositions: Set<number> | null;
}

/** Appended to force the fallback. It sorts before letters and digits, so it loads the same chunk as the term. */
const FALLBACK_SUFFIX = '$';
/** Up to this term length, most prefix matches are unrelated words (`port`, `portworx`). */
const MAX_SHORT_TERM_LENGTH = 6;
/** Occurrence count at which a short term is treated as a complete word. */
const COMMON_TERM_THRESHOLD = 1000;
/** `deprecat` is longer than the stem of `deprecation`, so it matches little unless its suffix is completed. */
const SUFFIX_COMPLETIONS: [RegExp, string][] = [
  [/(?<=\w{4})(?:ati|atio|a|at)$/, 'ation'],
  [/(?<=\w{4})(?:ti|tio)$/, 'tion'],
  [/(?<=\w{4})(?:in|i)$/, 'ing'],
  [/(?<=\w{4})(?:me|men)$/, 'ment'],
];
const MIN_COMPLETION_RATIO = 5;

/** Terms of up to two letters have too many prefix matches. Numbers and versions must not match by prefix. */
const requiresWholeWord = (term: string): boolean => term.length <= 2 || /^\d+(?:(?:x\d+){2,})?$/.test(term);

const arePositionsEqual = (a: number[], b: number[]): boolean =>
  a.length === b.length && a.every((position, index) => position === b[index]);

/** Returns the terms to preload for `term`. Pagefind's fallback depends on which chunks are loaded. */
export const getPreloadTerms = (term: string): string[] => [
  term + FALLBACK_SUFFIX,
  requiresWholeWord(term) ? (term.slice(0, -1) || term) + FALLBACK_SUFFIX : term,
];

const findLongestPrefixWord = (pagefind: Pagefind, text: string): Promise<number[]> =>
  pagefind.findPositions(text + FALLBACK_SUFFIX);

/** For a quoted word, Pagefind matches only the exact stem and returns its first occurrence. */
const findFirstPosition = async (pagefind: Pagefind, word: string): Promise<number | undefined> =>
  (await pagefind.findPositions(`"${word}"`))[0];

async function findWithoutCompletion(pagefind: Pagefind, term: string): Promise<Occurrences> {
  if (requiresWholeWord(term)) {
    const positions = await findLongestPrefixWord(pagefind, term);
    const usedFallback =
      term.length > 1 && arePositionsEqual(positions, await findLongestPrefixWord(pagefind, term.slice(0, -1)));
    return { positions: usedFallback ? [] : positions, wholeWordPositions: null };
  }
  const first = await findFirstPosition(pagefind, term);
  if (first !== undefined && term.length > MAX_SHORT_TERM_LENGTH)
    return { positions: await pagefind.findPositions(term), wholeWordPositions: null };

  const prefixWordPositions = await findLongestPrefixWord(pagefind, term);
  const isStem = first !== undefined && prefixWordPositions.includes(first);
  if (isStem && prefixWordPositions.length >= COMMON_TERM_THRESHOLD)
    return { positions: prefixWordPositions, wholeWordPositions: null };
  const positions = await pagefind.findPositions(term);
  if (first === undefined && arePositionsEqual(positions, prefixWordPositions))
    return { positions: [], wholeWordPositions: null };
  return { positions, wholeWordPositions: isStem ? new Set(prefixWordPositions) : null };
}

export async function findTerm(pagefind: Pagefind, term: string): Promise<Occurrences> {
  const occurrences = await findWithoutCompletion(pagefind, term);
  const [suffixPattern, suffix = ''] = SUFFIX_COMPLETIONS.find(([pattern]) => pattern.test(term)) ?? [];
  if (!suffixPattern || requiresWholeWord(term) || occurrences.positions.length >= COMMON_TERM_THRESHOLD)
    return occurrences;
  const completedTerm = term.replace(suffixPattern, suffix);
  const completedPositions =
    (await findFirstPosition(pagefind, completedTerm)) === undefined ? [] : await pagefind.findPositions(completedTerm);
  // Skip the completion unless it is much more frequent: `plugin` must not become `plugging`.
  if (completedPositions.length <= occurrences.positions.length * MIN_COMPLETION_RATIO) return occurrences;
  const positions = [...new Set([...occurrences.positions, ...completedPositions])].sort((a, b) => a - b);
  return { positions, wholeWordPositions: new Set(occurrences.positions) };
}
