import type { Facet } from '../format.ts';
import { parseIdentifierQuery } from '../identifiers.ts';
import { findByReference, findPages } from './exact-lookup.ts';
import { countFacetOptions, loadFilters, passesFilters, type FacetOption, type Filter } from './filter.ts';
import { FullTextIndex, rerankByExactWords } from './full-text/full-text.ts';
import { browserLoader, type PagefindLoader } from './full-text/pagefind.ts';
import { toHits, type Hit } from './hit.ts';
import { IndexReader } from './index-reader.ts';
import { extractInlineFilters } from './inline-filters.ts';
import { matchText, type MatchContext, type TextMatches } from './match-text.ts';
import { getNoteLookupTerms } from './note-lookup.ts';
import { isFiltered, type Query } from './query.ts';
import { parseReference } from './reference.ts';

export interface SearchResult {
  hits: Hit[];
  /** A status message that explains the results, or their absence. */
  message: string | null;
  /** Set if `hits` contains only exact matches, and full-text results will follow. */
  isIncomplete: boolean;
  countOptions: (facet: Facet) => Promise<FacetOption[]>;
}

/** Longer text is cut, which bounds the work for a pasted log. */
const MAX_QUERY_LENGTH = 2000;
const MAX_LISTED_WORDS = 12;

const normalizeQueryText = (text: string): string =>
  text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
    .slice(0, MAX_QUERY_LENGTH);

const sortHits = (hits: Hit[], order: Query['order']): Hit[] =>
  order === 'best' ? hits : hits.toSorted((a, b) => (a.documentId - b.documentId) * (order === 'oldest' ? 1 : -1));

const joinMessages = (...messages: (string | null | false)[]): string | null =>
  messages.filter(Boolean).join(' ') || null;

export const formatWordList = (words: string[]): string =>
  words.slice(0, MAX_LISTED_WORDS).join(', ') + (words.length > MAX_LISTED_WORDS ? ', …' : '');

function getPartialMatchMessage(hits: Hit[]): string | null {
  const missingWords = hits[0]?.missingWords;
  if (!missingWords) return null;
  return missingWords.length > 0
    ? `Nothing has every word, so these are partial matches. Missing from the first: ${formatWordList(missingWords)}.`
    : 'Nothing has the quoted words in a row, so these are partial matches.';
}

/** Searches one build of the site. Create a new instance after an error, because the site may have been redeployed. */
export class Searcher {
  readonly reader: IndexReader;
  private readonly context: MatchContext;

  constructor(base: string, loader: PagefindLoader = browserLoader) {
    const reader = new IndexReader(base);
    let fullTextIndex: Promise<FullTextIndex> | undefined;
    this.reader = reader;
    this.context = { reader, loadFullTextIndex: () => (fullTextIndex ??= FullTextIndex.load(base, reader, loader)) };
  }

  /** Starts loading the full-text index. Errors are reported by the next `search` call. */
  preload(): void {
    this.context.loadFullTextIndex().catch(() => undefined);
  }

  /** Yields the complete result last. Before it, it may yield one that has only the exact matches. */
  async *search(query: Query): AsyncGenerator<SearchResult> {
    const { reader } = this;
    const text = normalizeQueryText(query.text);
    // Do not preload Pagefind for exact lookups: it would delay their requests.
    const isExact = parseReference(text, null) ?? parseIdentifierQuery(text) ?? text.startsWith('@');
    if (!isExact && getNoteLookupTerms(text).length === 0 && text !== '') this.preload();

    const reference = parseReference(text, (await reader.manifest).forge);
    const { documentIds = [], message = null } = reference ? await findByReference(reference, reader) : {};
    if (documentIds.length > 0 || message !== null) {
      const ignoresFilters = documentIds.length > 0 && isFiltered(query);
      yield {
        hits: sortHits(toHits(documentIds, reference?.advisory), query.order),
        message: joinMessages(message, ignoresFilters && 'The filters were not applied to this exact match.'),
        isIncomplete: false,
        countOptions: (facet) => countFacetOptions(facet, [{ facet: null, documentIds: new Set(documentIds) }], reader),
      };
      return;
    }

    const inline = await extractInlineFilters(text, reader);
    const pendingFilters = loadFilters(query, inline, reader);
    // The filters load during the search. A failure is thrown where they are awaited.
    pendingFilters.catch(() => undefined);
    if (inline.text === '') {
      yield await this.listFiltered(query, text, await pendingFilters, joinMessages(...inline.messages));
      return;
    }
    for await (const matches of matchText(inline.text, this.context)) {
      // In date order, later matches would be inserted between the exact ones.
      if (matches.isIncomplete && query.order !== 'best') continue;
      const result = await this.applyQuery(matches, query, await pendingFilters);
      yield { ...result, message: joinMessages(...inline.messages, result.message) };
    }
  }

  /** Returns the result of a query that consists of filters only. */
  private async listFiltered(
    query: Query,
    text: string,
    filters: Filter[],
    message: string | null,
  ): Promise<SearchResult> {
    const { reader } = this;
    const documentIds = [...(filters[0]?.documentIds ?? [])].filter((documentId) => passesFilters(documentId, filters));
    // `sig/node` is a filter, and also the name of a page.
    const pageIds = text === '' || isFiltered(query) ? [] : await findPages([text], reader);
    return {
      hits: [...toHits(pageIds), ...sortHits(toHits(documentIds), query.order === 'best' ? 'newest' : query.order)],
      message,
      isIncomplete: false,
      countOptions: (facet) => countFacetOptions(facet, filters, reader),
    };
  }

  /** Filters and sorts `matches`. The pages that the text names stay first in any order. */
  private async applyQuery(matches: TextMatches, { order }: Query, filters: Filter[]): Promise<SearchResult> {
    const { reader } = this;
    const filterHits = <T extends Hit>(hits: T[]): T[] =>
      hits.filter(({ documentId }) => passesFilters(documentId, filters));
    const rankedHits = filterHits(matches.rankedHits);
    const rerankedHits = order === 'best' ? await rerankByExactWords(rankedHits, matches.text, reader) : rankedHits;
    const hits = sortHits([...filterHits(matches.orderedHits), ...rerankedHits], order);
    const getTextFilter = (): Filter => ({
      facet: null,
      documentIds: new Set([...matches.orderedHits, ...matches.rankedHits].map(({ documentId }) => documentId)),
    });
    return {
      hits: [...filterHits(matches.pageHits), ...hits],
      message: joinMessages(matches.message, getPartialMatchMessage(hits)),
      isIncomplete: matches.isIncomplete ?? false,
      countOptions: (facet) => countFacetOptions(facet, [getTextFilter(), ...filters], reader),
    };
  }
}
