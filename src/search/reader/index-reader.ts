import {
  decodeDeltas,
  DOCUMENTS_PER_SHARD,
  getCommitShardPath,
  getVocabularyShardPaths,
  getDocumentShardPath,
  getFacetOptionsPath,
  INDEX_DIRECTORY,
  normalizeKeyValue,
  getKeyShardPath,
  LAYOUT_FILE,
  MANIFEST_FILE,
  type SearchDocument,
  type StoredFacetOption,
  type CommitShard,
  type VocabularyShard,
  type Facet,
  type KeyShard,
  type KeyType,
  type CorpusLayout,
  type Manifest,
} from '../format.ts';
import { fetchFile, fetchGzipped } from './fetch-file.ts';

/** Reads the index files of one build. Each file is fetched lazily and cached. */
export class IndexReader {
  private readonly indexUrl: string;
  private readonly cache = new Map<string, Promise<unknown>>();
  readonly manifest: Promise<Manifest>;

  constructor(base: string) {
    this.indexUrl = `${base}${INDEX_DIRECTORY}/`;
    // Revalidate: a stale manifest would refer to files that a newer build has removed.
    this.manifest = fetchFile(this.indexUrl + MANIFEST_FILE, 'no-cache').then(
      (response) => response.json() as Promise<Manifest>,
    );
    // Avoid an unhandled rejection. Callers that await `manifest` still receive the error.
    this.manifest.catch(() => undefined);
  }

  loadLayout(): Promise<CorpusLayout> {
    return this.loadFile(LAYOUT_FILE);
  }

  loadFacetOptions(facet: Facet): Promise<StoredFacetOption[]> {
    return this.loadFile(getFacetOptionsPath(facet));
  }

  /** Loads the shard that contains `documentId`. */
  loadDocumentShard(documentId: number): Promise<SearchDocument[]> {
    return this.loadFile(getDocumentShardPath(documentId));
  }

  async loadDocument(documentId: number): Promise<SearchDocument> {
    const searchDocument = (await this.loadDocumentShard(documentId))[documentId % DOCUMENTS_PER_SHARD];
    if (!searchDocument) throw new Error(`Document ${documentId} not found in the search index`);
    return searchDocument;
  }

  /** Returns the document IDs for the key, in ascending order. */
  async lookUp(type: KeyType, value: string): Promise<number[]> {
    const keyValue = normalizeKeyValue(value);
    const shard = await this.loadFile<KeyShard>(getKeyShardPath(keyValue, (await this.manifest).shardCounts.keys));
    return decodeDeltas(shard.find((key) => key[0] === type && key[1] === keyValue)?.[2] ?? []);
  }

  /** Loads the shard that contains every commit that starts with `hash`. */
  async loadCommitShard(hash: string): Promise<CommitShard> {
    return this.loadFile(getCommitShardPath(hash, (await this.manifest).shardCounts.commits));
  }

  /** Returns at least the words that share their first or last two letters with `word`. */
  async loadVocabulary(word: string): Promise<VocabularyShard> {
    const paths = getVocabularyShardPaths(word, (await this.manifest).shardCounts.vocabulary);
    return (await Promise.all(paths.map((path) => this.loadFile<VocabularyShard>(path)))).flat();
  }

  private loadFile<T>(file: string): Promise<T> {
    if (!this.cache.has(file)) this.cache.set(file, this.fetchJson(file));
    return this.cache.get(file) as Promise<T>;
  }

  private async fetchJson(file: string): Promise<unknown> {
    return (await fetchGzipped(`${this.indexUrl}${(await this.manifest).version}/${file}`)).json();
  }
}
