import { stripDiacritics, type Range } from '../../tokenize.ts';
import type { RankedHit } from '../hit.ts';
import type { IndexReader } from '../index-reader.ts';
import { findTerm, getPreloadTerms, type Occurrences } from './find-term.ts';
import { Pagefind, type PagefindLoader } from './pagefind.ts';
import type { QueryTerms } from './query-terms.ts';
import { Ranker } from './rank.ts';

/** The documents of the first page are always loaded, so reranking them needs no extra request. */
export const FIRST_PAGE_SIZE = 10;
const EXACT_WORD_WEIGHT = 6;
/** Typing and typo correction repeat terms. A common term has tens of thousands of positions. */
const MAX_CACHED_TERMS = 64;

/** Keeps the positions of each term that adjoin a position of the term before it. `step` is 1, or -1 to go backwards. */
function keepAdjacentPositions(occurrences: Occurrences[], step: number): Occurrences[] {
  let previous: Set<number> | undefined;
  return occurrences.map((termOccurrences) => {
    // The subwords of `RuntimeClass` share one position.
    const positions = termOccurrences.positions.filter(
      (position) => !previous || previous.has(position - step) || previous.has(position),
    );
    previous = new Set(positions);
    return { ...termOccurrences, positions };
  });
}

/** Restricts the terms of each phrase to the positions at which the whole phrase occurs. */
function restrictToPhrases(occurrences: Occurrences[], phrases: Range[]): Occurrences[] {
  return phrases.reduce((all, [start, end]) => {
    const reversed = keepAdjacentPositions(all.slice(start, end), 1).reverse();
    return all.toSpliced(start, end - start, ...keepAdjacentPositions(reversed, -1).reverse());
  }, occurrences);
}

/** Finds terms with Pagefind, and ranks the documents that contain them. */
export class FullTextIndex {
  readonly ranker: Ranker;
  private readonly pagefind: Pagefind;
  private readonly occurrencesByTerm = new Map<string, Promise<Occurrences>>();

  private constructor(pagefind: Pagefind, ranker: Ranker) {
    this.pagefind = pagefind;
    this.ranker = ranker;
  }

  static async load(base: string, reader: IndexReader, loader: PagefindLoader): Promise<FullTextIndex> {
    const corpus = reader.manifest.then((manifest) => manifest.corpus);
    const ranker = reader.loadLayout().then((layout) => new Ranker(layout));
    return new FullTextIndex(...(await Promise.all([Pagefind.start(base, corpus, loader), ranker])));
  }

  findTerms(terms: string[]): Promise<Occurrences[]> {
    if (this.occurrencesByTerm.size > MAX_CACHED_TERMS) this.occurrencesByTerm.clear();
    return Promise.all(terms.map((term) => this.occurrencesByTerm.get(term) ?? this.loadTerm(term)));
  }

  /** Returns the documents that contain every term and phrase, best first. */
  async search({ terms, phrases }: QueryTerms): Promise<RankedHit[]> {
    const occurrences = restrictToPhrases(await this.findTerms(terms), phrases);
    return this.ranker.rank(occurrences).map(({ documentId, tier, score }) => ({
      documentId,
      tier,
      score,
      // Tiers 0 and 1 are the matches that require the description.
      terms: (field) =>
        field === 'description' && tier > 1 ? [] : this.ranker.getMatchedTermIndexes(documentId, field, occurrences),
    }));
  }

  private loadTerm(term: string): Promise<Occurrences> {
    const occurrences = this.pagefind.preload(getPreloadTerms(term)).then(() => findTerm(this.pagefind, term));
    this.occurrencesByTerm.set(term, occurrences);
    occurrences.catch(() => this.occurrencesByTerm.delete(term));
    return occurrences;
  }
}

const splitWords = (text: string): string[] =>
  stripDiacritics(text)
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** Reranks the first page by exact word overlap with `text`. The index has neither suffixes nor stop words. */
export async function rerankByExactWords(
  matches: RankedHit[],
  text: string,
  reader: IndexReader,
): Promise<RankedHit[]> {
  const queryWords = splitWords(text);
  const rescored = await Promise.all(
    matches.slice(0, FIRST_PAGE_SIZE).map(async (match) => {
      const { note, title } = await reader.loadDocument(match.documentId);
      const documentWords = new Set(splitWords(`${note} ${title}`));
      const matchRatio = queryWords.filter((word) => documentWords.has(word)).length / queryWords.length;
      return { ...match, score: match.score + EXACT_WORD_WEIGHT * matchRatio };
    }),
  );
  return [...rescored.sort((a, b) => b.tier - a.tier || b.score - a.score), ...matches.slice(FIRST_PAGE_SIZE)];
}
