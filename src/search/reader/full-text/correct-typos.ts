import { distance } from 'fastest-levenshtein';
import { getTermRanges, isCorrectableTerm, STOP_WORDS, type Range } from '../../tokenize.ts';
import type { IndexReader } from '../index-reader.ts';
import type { FullTextIndex } from './full-text.ts';
import { parseQueryTerms } from './query-terms.ts';

const MAX_CORRECTED_TERMS = 3;
const MAX_CANDIDATES_PER_TERM = 4;
const MIN_LENGTH_FOR_TWO_EDITS = 8;
/** An indexed word is a typo only of a word that is this many times as frequent. */
const DEFAULT_FREQUENCY_RATIO = 5;
/** Stop words are not indexed, so they have no real count. */
const STOP_WORD_OCCURRENCE_COUNT = 100;
/** Quoted text, hashes and advisory IDs, which are searched as typed. */
const LITERAL_PATTERN = /["“][^"“”]+["”]|\b(?:CVE|GHSA|KEP)\b\S*|\b[a-f]{7,}\b/gi;

interface QueryWord {
  term: string;
  range: Range;
  occurrenceCount: number;
}
type Replacement = [range: Range, word: string];

const getTranspositions = (term: string): string[] =>
  Array.from(
    { length: term.length - 1 },
    (_, index) => term.slice(0, index) + term.charAt(index + 1) + term.charAt(index) + term.slice(index + 2),
  );

/** Returns the most frequent of the site's words that are nearest to `term`. A transposition counts as one edit. */
async function findReplacements(
  { term, range, occurrenceCount }: QueryWord,
  reader: IndexReader,
  frequencyRatio: number,
): Promise<Replacement[]> {
  const transpositions = getTranspositions(term);
  // A transposition in a short word can change both its first and its last two letters.
  const shards = await Promise.all(
    [term, ...(term.length <= 4 ? transpositions : [])].map((word) => reader.loadVocabulary(word)),
  );
  const stopWords = [...STOP_WORDS]
    .filter(isCorrectableTerm)
    .map((word) => [word, STOP_WORD_OCCURRENCE_COUNT] as const);
  const maxEditCount = term.length >= MIN_LENGTH_FOR_TWO_EDITS && occurrenceCount === 0 ? 2 : 1;
  const candidates = [...new Map([...shards.flat(), ...stopWords])]
    .filter(([word, count]) => word !== term && count > occurrenceCount * frequencyRatio)
    .map(([word, count]) => ({ word, count, editCount: transpositions.includes(word) ? 1 : distance(term, word) }))
    .filter(({ editCount }) => editCount <= maxEditCount)
    .sort((a, b) => a.editCount - b.editCount || b.count - a.count);
  return candidates
    .filter(({ editCount }) => editCount === candidates[0]?.editCount)
    .slice(0, MAX_CANDIDATES_PER_TERM)
    .map(({ word }) => [range, word]);
}

/** `replacements` are in the order of the text. */
const applyReplacements = (text: string, replacements: Replacement[]): string =>
  replacements.reduceRight((result, [[start, end], word]) => result.slice(0, start) + word + result.slice(end), text);

/** Returns the corrections that replace every word that the site lacks or, if it has them all, one rare word. */
async function listCorrections(
  text: string,
  index: FullTextIndex,
  reader: IndexReader,
  frequencyRatio: number,
): Promise<string[]> {
  const { terms } = parseQueryTerms(text);
  const [ranges, occurrences] = [getTermRanges(text), await index.findTerms(terms)];
  const words = terms.map((term, termIndex): QueryWord => ({
    term,
    range: ranges[termIndex] ?? [0, 0],
    occurrenceCount: occurrences[termIndex]?.positions.length ?? 0,
  }));
  const literals = [...text.matchAll(LITERAL_PATTERN)];
  const isCorrectable = ({ term, range: [start] }: QueryWord): boolean =>
    isCorrectableTerm(term) &&
    !literals.some(({ 0: literal, index }) => index <= start && start < index + literal.length);

  const unknownWords = words.filter(({ occurrenceCount }) => occurrenceCount === 0);
  if (unknownWords.length > MAX_CORRECTED_TERMS || !unknownWords.every(isCorrectable)) return [];
  const rareWords = words.filter(isCorrectable).sort((a, b) => a.occurrenceCount - b.occurrenceCount);
  const suspectWords = unknownWords.length > 0 ? unknownWords : rareWords.slice(0, MAX_CORRECTED_TERMS);
  const replacementLists = await Promise.all(
    suspectWords.map((word) => findReplacements(word, reader, frequencyRatio)),
  );
  const combinations =
    unknownWords.length > 0
      ? replacementLists.reduce<Replacement[][]>(
          (prefixes, replacements) => prefixes.flatMap((prefix) => replacements.map((next) => [...prefix, next])),
          [[]],
        )
      : replacementLists.flat().map((replacement) => [replacement]);
  return combinations.map((replacements) => applyReplacements(text, replacements));
}

/** Returns the spelling of `text` that has the best results, or null if no spelling has any. */
export async function correctTypos(
  text: string,
  index: FullTextIndex,
  reader: IndexReader,
  frequencyRatio = DEFAULT_FREQUENCY_RATIO,
): Promise<string | null> {
  const corrections = await Promise.all(
    (await listCorrections(text, index, reader, frequencyRatio)).map(async (correctedText) => {
      const hits = await index.search(parseQueryTerms(correctedText));
      return { correctedText, tier: hits[0]?.tier ?? -1, hitCount: hits.length };
    }),
  );
  const [best] = corrections.sort((a, b) => b.tier - a.tier || b.hitCount - a.hitCount);
  return best && best.hitCount > 0 ? best.correctedText : null;
}
