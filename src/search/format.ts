// The file format of the search index, shared by the writer and the browser client. A document is a change, a note
// without a change, an advisory or a page. Document IDs count from 0 in chronological order, undated documents first.
import type { Change } from '../model/change.ts';
import type { Forge } from '../model/project.ts';
import { stripDiacritics } from './tokenize.ts';

export const INDEX_DIRECTORY = 'search-index';
/** Not `pagefind/`, which a host site's own index uses. */
export const PAGEFIND_DIRECTORY = `${INDEX_DIRECTORY}/pagefind`;
export const PAGEFIND_WASM_FILE = 'wasm.en.pagefind';
export const MANIFEST_FILE = 'manifest.json';

export interface IndexedCorpus {
  /** Pagefind's ID of the corpus page. */
  id: string;
  /** The name of Pagefind's metadata file, so that it can be preloaded. */
  metaFile: string;
}

export interface Manifest {
  /** The directory of the other index files. It is a content hash, so files of two builds never mix. */
  version: string;
  corpus: IndexedCorpus;
  shardCounts: Record<Exclude<ShardDirectory, 'documents'>, number>;
  forge: Forge | null;
  /** The facets that have at least one option. */
  facets: { facet: Facet; label: string }[];
}

/** The searchable fields of a document, by descending weight. */
export const FIELDS = ['note', 'title', 'description'] as const;
export type Field = (typeof FIELDS)[number];
/** Plain text. Multiple notes are separated by newlines. */
export type FieldTexts = Record<Field, string>;

type ChangeIdentity = Pick<Change, 'id' | 'pr'>;

/** The stored fields from which a search result is rendered. */
export interface SearchDocument extends FieldTexts {
  url: string;
  /** The change, or the label of another type of document (such as `Release`). */
  subject: (ChangeIdentity & Pick<Change, 'author' | 'authorIsLogin'>) | string;
  /** `YYYY-MM-DD`. */
  date?: string;
  releases?: string;
  backportOf?: ChangeIdentity[];
  security?: true;
  actionRequired?: true;
  reverted?: true;
}

/** Each field in the corpus is padded to a multiple of this many terms, which keeps `CorpusLayout` small. */
export const BLOCK_SIZE = 8;
/** For each field, the length in blocks, indexed by document ID. */
export type CorpusLayout = Record<Field, number[]>;
export const LAYOUT_FILE = 'layout.bin';

/** The value of the `release` facet for work that has no tag. */
export const UNRELEASED = 'unreleased';
export const FACETS = ['release', 'sig', 'kind', 'area', 'author', 'documentation'] as const;
export type Facet = (typeof FACETS)[number];
export const FLAGS = ['note', 'action'] as const;
export type Flag = (typeof FLAGS)[number];
export type StoredFacetOption = [value: string, name: string, deltas: number[]];
export const getFacetOptionsPath = (facet: Facet): string => `${facet}.bin`;

export const SHARD_DIRECTORIES = ['documents', 'keys', 'commits', 'vocabulary'] as const;
export type ShardDirectory = (typeof SHARD_DIRECTORIES)[number];
export const getShardPath = (directory: ShardDirectory, shardIndex: number): string => `${directory}/${shardIndex}.bin`;

export const DOCUMENTS_PER_SHARD = 16;
export const getDocumentShardPath = (documentId: number): string =>
  getShardPath('documents', Math.floor(documentId / DOCUMENTS_PER_SHARD));

function hashText(text: string): number {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash >>> 8;
}

/** Minimum length of git's abbreviated hashes. */
export const COMMIT_PREFIX_LENGTH = 7;
export type CommitShard = [hash: string, documentId: number][];
export const getCommitShardPath = (hash: string, shardCount: number): string =>
  getShardPath('commits', hashText(hash.slice(0, COMMIT_PREFIX_LENGTH)) % shardCount);

export type VocabularyShard = [word: string, occurrenceCount: number][];
/** A word is stored under its first two letters and under its last two, because one typo rarely changes both. */
export const getVocabularyShardPaths = (word: string, shardCount: number): string[] => [
  ...new Set(
    [`^${word.slice(0, 2)}`, `${word.slice(-2)}$`].map((key) => getShardPath('vocabulary', hashText(key) % shardCount)),
  ),
];

/**
 * A `Field` key maps an identifier to the documents that mention it in that field. `word` maps a term to the documents
 * whose note contains it, `page` a name to pages, and `cites` a number to the notes without a change that cite it.
 */
export type KeyType = Facet | Field | 'flag' | 'pr' | 'fixes' | 'cites' | 'advisory' | 'word' | 'page';
export const normalizeKeyValue = (value: string): string => stripDiacritics(value).toLowerCase();

/** Each key with its ascending document IDs, delta-encoded. */
export type KeyShard = [type: KeyType, value: string, deltas: number[]][];

/** Hashes only the normalized `value`, so one request covers all key types for a query. */
export const getKeyShardPath = (value: string, shardCount: number): string =>
  getShardPath('keys', hashText(value) % shardCount);

export const encodeDeltas = (documentIds: number[]): number[] =>
  documentIds.map((documentId, index) => documentId - (documentIds[index - 1] ?? 0));

export function decodeDeltas(deltas: number[]): number[] {
  let documentId = 0;
  return deltas.map((delta) => (documentId += delta));
}

/** Normalizes separators, so that `sig/api-machinery` and `SIG API Machinery` produce the same key. */
export const normalizePageName = (name: string): string => name.replace(/[\s/:_-]+/g, '-');
