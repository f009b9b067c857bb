import { getTermRanges, tokenizeLowerCase, type Range } from '../../tokenize.ts';

/** Each term loads an index chunk, and this many terms are enough to identify a change. */
const MAX_QUERY_TERMS = 12;
const QUOTED_PATTERN = /["“][^"“”]+["”]/g;

export interface QueryTerms {
  terms: string[];
  /** The ranges of `terms` that must occur consecutively. */
  phrases: Range[];
}

/** `isPhrase` makes all of `text` one phrase. Otherwise its quoted parts are phrases, and so is a lone flag. */
export function parseQueryTerms(text: string, isPhrase = false): QueryTerms {
  const terms = tokenizeLowerCase(text).slice(0, MAX_QUERY_TERMS);
  if (isPhrase || /^--\S+$/.test(text)) return { terms, phrases: [[0, terms.length]] };
  const termRanges = getTermRanges(text).slice(0, MAX_QUERY_TERMS);
  const countTermsBefore = (offset: number): number => termRanges.filter(([start]) => start < offset).length;
  const phrases = [...text.matchAll(QUOTED_PATTERN)].map(({ 0: quoted, index }): Range => [
    countTermsBefore(index),
    countTermsBefore(index + quoted.length),
  ]);
  return { terms, phrases };
}
