import type { HistoryIndex } from '../../history/history-index.ts';
import { getUnreleasedChanges } from '../../history/releases/fold-release.ts';
import { getNewChanges } from '../../history/releases/new-changes.ts';
import type { Change } from '../../model/change.ts';
import type { HistoryWithBodies } from '../../model/history.ts';
import {
  DOCUMENTS_PER_SHARD,
  FACETS,
  FIELDS,
  getDocumentShardPath,
  getFacetOptionsPath,
  LAYOUT_FILE,
  UNRELEASED,
  type Manifest,
  type SearchDocument,
} from '../format.ts';
import { extractIdentifiers } from '../identifiers.ts';
import { createChangeDocument } from './change-document.ts';
import { addChangeKeys } from './change-keys.ts';
import { createCommitShards } from './commit-shards.ts';
import type { Corpus } from './corpus.ts';
import { getIndexedTexts, type ResultUrls, type SearchEntry } from './entries/entry.ts';
import { getFacetOptions } from './facet-options.ts';
import { InvertedIndex } from './inverted-index.ts';

export interface IndexInput {
  history: HistoryWithBodies;
  index: HistoryIndex;
  /** Indexed by document ID. */
  entries: SearchEntry[];
  corpus: Corpus;
  urls: ResultUrls;
}

export type IndexSummary = Pick<Manifest, 'shardCounts' | 'facets'>;

/** Passes each file of the index to `writeFile`. */
export async function writeIndexFiles(
  { history, index, entries, corpus, urls }: IndexInput,
  writeFile: (path: string, content: unknown) => Promise<void>,
): Promise<IndexSummary> {
  const documentIds = new Map<string, number>();
  for (const [documentId, entry] of entries.entries())
    if ('change' in entry) documentIds.set(entry.change.id, documentId);
  const getDocumentId = ({ id }: Change): number => documentIds.get(id) ?? 0;
  const keys = new InvertedIndex();

  const indexEntry = (entry: SearchEntry, documentId: number): SearchDocument => {
    const texts = getIndexedTexts(entry);
    for (const field of FIELDS) {
      // A page that mentions an identifier ranks below the changes and notes that are about it.
      const type = 'isPage' in entry && entry.isPage ? 'description' : field;
      for (const identifier of texts ? extractIdentifiers(texts[field]) : []) keys.add(type, identifier, documentId);
    }
    if ('document' in entry) {
      for (const [type, value] of entry.keys) keys.add(type, value, documentId);
      return entry.document;
    }
    addChangeKeys(keys, entry, getDocumentId);
    return createChangeDocument(index, entry, urls.change(entry.change));
  };
  for (let firstId = 0; firstId < entries.length; firstId += DOCUMENTS_PER_SHARD) {
    const shardEntries = entries.slice(firstId, firstId + DOCUMENTS_PER_SHARD);
    const documents = shardEntries.map((entry, offset) => indexEntry(entry, firstId + offset));
    await writeFile(getDocumentShardPath(firstId), documents);
  }

  // A backport is represented by its originals.
  const addFoldedKeys = (type: 'release' | 'advisory', value: string, changes: Change[]): void => {
    for (const change of changes) {
      const entry = entries[getDocumentId(change)];
      const originals = entry && 'change' in entry ? entry.backportOriginals : [];
      for (const result of originals.length > 0 ? originals : [change]) keys.add(type, value, getDocumentId(result));
    }
  };
  for (const release of history.releases) addFoldedKeys('release', release.tag, getNewChanges(index, release));
  addFoldedKeys('release', UNRELEASED, getUnreleasedChanges(index));
  for (const { id, aliases, changes } of history.advisories) {
    addFoldedKeys('advisory', id, index.getChanges(changes));
    for (const documentId of keys.getDocumentIds('advisory', id))
      for (const alias of aliases) keys.add('advisory', alias, documentId);
  }
  keys.setPostingLists('word', corpus.terms.getNotePostingLists());

  const facets: Manifest['facets'] = [];
  for (const facet of FACETS) {
    const options = getFacetOptions(facet, history, keys);
    await writeFile(getFacetOptionsPath(facet), options);
    if (options.length > 0) facets.push({ facet, label: facet === 'sig' ? history.project.facet.singular : facet });
  }
  const writeShards = async (shards: Map<string, unknown>): Promise<number> => {
    for (const [path, shard] of shards) await writeFile(path, shard);
    return shards.size;
  };
  await writeFile(LAYOUT_FILE, corpus.layout);
  const shardCounts = {
    keys: await writeShards(keys.createShards()),
    commits: await writeShards(createCommitShards(history, documentIds)),
    vocabulary: await writeShards(corpus.terms.createVocabularyShards()),
  };
  return { shardCounts, facets };
}
