import { getTermRanges, tokenizeLowerCase } from '../../tokenize.ts';
import type { Hit } from '../hit.ts';
import type { FullTextIndex } from './full-text.ts';

/** Each term loads an index chunk. It must stay below 32, the width of `termMask`. */
const MAX_TERM_COUNT = 24;
/** By field: note, title, description. */
const FIELD_WEIGHTS = [1, 1, 0.7];
/** A number in a pasted message is rare, but mostly a time, a line number or a process ID. */
const NUMBER_WEIGHT = 0.2;
const MIN_SCORE_RATIO = 0.6;

const isNumeric = (term: string): boolean => /\d{3}|^[\dx]+$/.test(term);
const compareNumbersLast = (a: string, b: string): number => Number(isNumeric(a)) - Number(isNumeric(b));

/** Returns the distinct terms of `text` in order, preferring words to numbers if there are too many. */
function selectTerms(text: string): { term: string; word: string }[] {
  const ranges = getTermRanges(text);
  const wordsByTerm = new Map(
    tokenizeLowerCase(text).map((term, index) => [term, text.slice(...(ranges[index] ?? []))]),
  );
  const terms = [...wordsByTerm.keys()];
  const selected = terms.toSorted(compareNumbersLast).slice(0, MAX_TERM_COUNT);
  return [...wordsByTerm].filter(([term]) => selected.includes(term)).map(([term, word]) => ({ term, word }));
}

/**
 * Returns the documents that best match a subset of the words of `text`. A term scores its inverse document frequency,
 * and twice that where it follows the term before it.
 */
export async function findPartialMatches(text: string, index: FullTextIndex): Promise<Hit[]> {
  const { ranker } = index;
  const terms = selectTerms(text);
  const occurrences = await index.findTerms(terms.map(({ term }) => term));
  const matches = new Map<number, { score: number; termMask: number }>();
  for (const [termIndex, { positions }] of occurrences.entries()) {
    const previousPositions = new Set(occurrences[termIndex - 1]?.positions);
    const weights = new Map<number, number>();
    for (const position of positions) {
      const { documentId, fieldIndex } = ranker.locatePosition(position);
      const weight = (FIELD_WEIGHTS[fieldIndex] ?? 0) * (previousPositions.has(position - 1) ? 2 : 1);
      weights.set(documentId, Math.max(weight, weights.get(documentId) ?? 0));
    }
    const termWeight = isNumeric(terms[termIndex]?.term ?? '') ? NUMBER_WEIGHT : 1;
    const rarity = termWeight * Math.log(1 + ranker.documentCount / weights.size);
    for (const [documentId, weight] of weights) {
      const { score = 0, termMask = 0 } = matches.get(documentId) ?? {};
      matches.set(documentId, { score: score + rarity * weight, termMask: termMask | (1 << termIndex) });
    }
  }
  // Highlighting numbers would draw the excerpt to a table or a log.
  const wordOccurrences = occurrences.filter((_, termIndex) => !isNumeric(terms[termIndex]?.term ?? ''));
  const ranked = [...matches].sort(([idA, a], [idB, b]) => b.score - a.score || idB - idA);
  const minScore = (ranked[0]?.[1].score ?? 0) * MIN_SCORE_RATIO;
  return ranked
    .filter(([, { score }]) => score >= minScore)
    .map(([documentId, { termMask }]) => ({
      documentId,
      terms: (field) => ranker.getMatchedTermIndexes(documentId, field, wordOccurrences),
      missingWords: terms
        .filter((_, termIndex) => !(termMask & (1 << termIndex)))
        .sort((a, b) => compareNumbersLast(a.term, b.term))
        .map(({ word }) => word),
    }));
}
