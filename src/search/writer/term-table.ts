import { getVocabularyShardPaths, type VocabularyShard } from '../format.ts';
import { isCorrectableTerm, matchWords, toTerm } from '../tokenize.ts';
import { createEmptyShards } from './empty-shards.ts';

const WORDS_PER_VOCABULARY_SHARD = 1000;

interface TermStatistics {
  occurrenceCount: number;
  /** The IDs of the documents whose note contains the term, in ascending order. */
  noteDocumentIds: number[];
}

/** Tokenizes the corpus and collects statistics for each lowercased term. */
export class TermTable {
  private readonly statisticsByTerm = new Map<string, TermStatistics>();
  /** Memoizes `toTerm`, so that each word of the corpus costs one lookup. Null for a word that is not indexed. */
  private readonly entriesByWord = new Map<string, { term: string; statistics: TermStatistics } | null>();

  /** Returns `tokenize(text)`. `noteDocumentId` is set if `text` is that document's note. */
  addText(text: string, noteDocumentId: number | null): string[] {
    const terms: string[] = [];
    for (const word of matchWords(text)) {
      let entry = this.entriesByWord.get(word);
      if (entry === undefined) this.entriesByWord.set(word, (entry = this.createEntry(word)));
      if (!entry) continue;
      const { term, statistics } = entry;
      terms.push(term);
      statistics.occurrenceCount++;
      if (noteDocumentId !== null && statistics.noteDocumentIds.at(-1) !== noteDocumentId)
        statistics.noteDocumentIds.push(noteDocumentId);
    }
    return terms;
  }

  /** Maps each term that a note contains to those notes' document IDs. */
  getNotePostingLists(): Map<string, number[]> {
    const postingLists = this.statisticsByTerm
      .entries()
      .map(([term, { noteDocumentIds }]) => [term, noteDocumentIds] as const);
    return new Map(postingLists.filter(([, documentIds]) => documentIds.length > 0));
  }

  createVocabularyShards(): Map<string, VocabularyShard> {
    const words = [...this.statisticsByTerm.keys()].filter(isCorrectableTerm).sort();
    const shards = createEmptyShards<VocabularyShard>('vocabulary', (2 * words.length) / WORDS_PER_VOCABULARY_SHARD);
    for (const word of words) {
      const occurrenceCount = this.statisticsByTerm.get(word)?.occurrenceCount ?? 0;
      for (const path of getVocabularyShardPaths(word, shards.size)) shards.get(path)?.push([word, occurrenceCount]);
    }
    return shards;
  }

  private createEntry(word: string): { term: string; statistics: TermStatistics } | null {
    const term = toTerm(word);
    if (term === '') return null;
    const emptyStatistics = { occurrenceCount: 0, noteDocumentIds: [] };
    return { term, statistics: this.statisticsByTerm.getOrInsert(term.toLowerCase(), emptyStatistics) };
  }
}
