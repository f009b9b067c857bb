import { tokenizeLowerCase } from '../tokenize.ts';
import { parseQueryTerms } from './full-text/query-terms.ts';
import { measureProximity } from './full-text/rank.ts';
import type { IndexReader } from './index-reader.ts';

// Fast path: a query of several words from one note is resolved by exact lookup, before Pagefind has loaded.

const MIN_TERM_COUNT = 3;
/** A query that matches more notes than this is left to the full-text ranking. */
const MAX_MATCH_COUNT = 3;

/** Returns the query terms of `text`, or [] if it has a phrase or fewer than `MIN_TERM_COUNT` terms. */
export function getNoteLookupTerms(text: string): string[] {
  const { terms, phrases } = parseQueryTerms(text);
  return terms.length >= MIN_TERM_COUNT && phrases.length === 0 ? terms : [];
}

/** Returns, for each of `words`, its zero-based indexes among the terms of `text`. */
export function findTermIndexes(words: string[], text: string): number[][] {
  const terms = tokenizeLowerCase(text);
  return words.map((word) => terms.flatMap((term, index) => (term === word ? index : [])));
}

/** Returns the IDs of the documents whose note contains all `words`: longest consecutive run first, then newest. */
export async function findByNoteTerms(words: string[], reader: IndexReader): Promise<number[]> {
  const [first = [], ...others] = await Promise.all(words.map((word) => reader.lookUp('word', word)));
  const sets = others.map((documentIds) => new Set(documentIds));
  const documentIds = first.filter((documentId) => sets.every((set) => set.has(documentId)));
  if (documentIds.length > MAX_MATCH_COUNT) return [];
  const scored = await Promise.all(
    documentIds.map(async (documentId) => ({
      documentId,
      ...measureProximity(findTermIndexes(words, (await reader.loadDocument(documentId)).note)),
    })),
  );
  return scored
    .sort((a, b) => b.longestRun - a.longestRun || b.documentId - a.documentId)
    .map(({ documentId }) => documentId);
}
