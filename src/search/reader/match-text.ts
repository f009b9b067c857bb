import { parseIdentifierQuery } from '../identifiers.ts';
import { findByIdentifier, findPages } from './exact-lookup.ts';
import { correctTypos } from './full-text/correct-typos.ts';
import type { FullTextIndex } from './full-text/full-text.ts';
import { findPartialMatches } from './full-text/partial-match.ts';
import { parseQueryTerms } from './full-text/query-terms.ts';
import { toHits, type Hit, type RankedHit } from './hit.ts';
import type { IndexReader } from './index-reader.ts';
import { findByNoteTerms, getNoteLookupTerms } from './note-lookup.ts';
import { parseReleaseLine } from './reference.ts';

/** The matches of a query's text, before filtering and sorting. No document is listed twice. */
export interface TextMatches {
  /** The text that was searched for, after typo correction. */
  text: string;
  /** The pages that the text names. */
  pageHits: Hit[];
  /** Matches in their final order. */
  orderedHits: Hit[];
  /** Matches that follow `orderedHits`, and that the client may rerank. */
  rankedHits: RankedHit[];
  message: string | null;
  /** Set if only exact matches are listed, and full-text matches will follow. */
  isIncomplete?: true;
}

export interface MatchContext {
  reader: IndexReader;
  loadFullTextIndex: () => Promise<FullTextIndex>;
}

const PLAIN_WORD_PATTERN = /^\p{L}\p{Ll}{4,}$/u;
const MAX_MISSPELLED_HIT_COUNT = 5;
const LONE_WORD_FREQUENCY_RATIO = 100;

/** Returns a notice that a version or flag has no exact match, so that full-text hits are not mistaken for one. */
function getNoExactMatchMessage(text: string, identifier: string | null): string | null {
  if (/^v\d+\.\d+\.\d+\S*$/i.test(text)) return `There is no release ${text} here.`;
  return identifier?.startsWith('--') ? `No change names exactly ${identifier}.` : null;
}

/** Yields the exact matches, if there are any, and then all documents that have every word of `text`. */
async function* matchAllWords(
  text: string,
  { reader, loadFullTextIndex }: MatchContext,
): AsyncGenerator<TextMatches, TextMatches> {
  const identifier = parseIdentifierQuery(text);
  const words = identifier ? [] : getNoteLookupTerms(text);
  const line = parseReleaseLine(text);
  const [pageIds, identifierIds, noteIds] = await Promise.all([
    findPages(line ? [text, line] : [text], reader),
    identifier ? findByIdentifier(identifier, reader) : [],
    findByNoteTerms(words, reader),
  ]);
  const orderedHits = [
    ...toHits(identifierIds, identifier),
    ...noteIds.map((documentId) => ({ documentId, words })),
  ].filter(({ documentId }) => !pageIds.includes(documentId));
  const exactMatches = { text, pageHits: toHits(pageIds), orderedHits, rankedHits: [], message: null };
  const listedIds = new Set([...pageIds, ...identifierIds, ...noteIds]);

  const queryTerms = parseQueryTerms(text, identifierIds.length > 0);
  if (queryTerms.terms.length === 0)
    return { ...exactMatches, message: listedIds.size > 0 ? null : 'Very common words and signs are not indexed.' };
  if (listedIds.size > 0) yield { ...exactMatches, isIncomplete: true };

  const hits = (await (await loadFullTextIndex()).search(queryTerms)).filter(
    ({ documentId }) => !listedIds.has(documentId),
  );
  if (identifierIds.length > 0) return { ...exactMatches, orderedHits: [...orderedHits, ...hits] };
  return {
    ...exactMatches,
    rankedHits: hits,
    message: pageIds.length > 0 ? null : getNoExactMatchMessage(text, identifier),
  };
}

/** A large history contains most typos of its common words, so a few matches of a lone word do not prove it correct. */
async function addCorrectedMatches(matches: TextMatches, context: MatchContext): Promise<TextMatches> {
  const index = await context.loadFullTextIndex();
  const correctedText = await correctTypos(matches.text, index, context.reader, LONE_WORD_FREQUENCY_RATIO);
  if (correctedText === null) return matches;
  const correctedHits = await index.search(parseQueryTerms(correctedText));
  const isNew = ({ documentId }: Hit): boolean => matches.rankedHits.every((hit) => hit.documentId !== documentId);
  return {
    ...matches,
    text: correctedText,
    orderedHits: matches.rankedHits,
    rankedHits: correctedHits.filter(isNew),
    message: `Also searched for “${correctedText}”.`,
  };
}

/** Like `matchAllWords`, but if nothing has every word, it corrects typos, and failing that finds partial matches. */
export async function* matchText(text: string, context: MatchContext): AsyncGenerator<TextMatches> {
  const matches = yield* matchAllWords(text, context);
  const hitCount = matches.pageHits.length + matches.orderedHits.length + matches.rankedHits.length;
  if (
    hitCount > 0 &&
    hitCount <= MAX_MISSPELLED_HIT_COUNT &&
    PLAIN_WORD_PATTERN.test(text) &&
    matches.pageHits.length === 0
  ) {
    yield { ...matches, isIncomplete: true };
    yield await addCorrectedMatches(matches, context);
    return;
  }
  if (hitCount > 0 || parseQueryTerms(text).terms.length === 0) {
    yield matches;
    return;
  }

  const index = await context.loadFullTextIndex();
  const correctedText = await correctTypos(text, index, context.reader);
  if (correctedText !== null) {
    const correctedMatches = yield* matchAllWords(correctedText, context);
    const notice = `Nothing matches “${text}”. Searched for “${correctedText}”.`;
    yield { ...correctedMatches, message: `${notice} ${correctedMatches.message ?? ''}`.trim() };
    return;
  }
  // A part of one identifier, version or phrase is no answer.
  const orderedHits = /^(?:\S+|["“][^"“”]+["”])$/.test(text) ? [] : await findPartialMatches(text, index);
  yield orderedHits.length > 0 ? { ...matches, orderedHits, message: null } : matches;
}
