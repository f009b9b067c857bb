import { encodeDeltas, getKeyShardPath, normalizeKeyValue, type KeyShard, type KeyType } from '../format.ts';
import { createEmptyShards } from './empty-shards.ts';

const KEYS_PER_SHARD = 400;

function sortUnique(documentIds: number[]): number[] {
  const isAscending = documentIds.every((documentId, index) => documentId > (documentIds[index - 1] ?? -1));
  return isAscending ? documentIds : [...new Set(documentIds)].sort((a, b) => a - b);
}

/** Maps each key to the IDs of the documents that have it. Used by exact lookup and filters. */
export class InvertedIndex {
  /** By type and then by normalized value, which spares building a key string for each posting. */
  private readonly postingLists = new Map<KeyType, Map<string, number[]>>();
  /** The first spelling of each value, for the facets that have no other list of their values. */
  readonly spellings = { author: new Set<string>(), area: new Set<string>() };

  add(type: KeyType, value: string, documentId: number): void {
    const listsByValue = this.postingLists.get(type) ?? this.postingLists.getOrInsert(type, new Map());
    const normalizedValue = normalizeKeyValue(value);
    const postings = listsByValue.get(normalizedValue);
    if (!postings) {
      listsByValue.set(normalizedValue, [documentId]);
      if (type === 'author' || type === 'area') this.spellings[type].add(value);
    } else if (postings.at(-1) !== documentId) postings.push(documentId);
  }

  /** Sets all keys of `type`. The values in `listsByValue` must be normalized. */
  setPostingLists(type: KeyType, listsByValue: Map<string, number[]>): void {
    this.postingLists.set(type, listsByValue);
  }

  /** Returns the IDs in ascending order. */
  getDocumentIds(type: KeyType, value: string): number[] {
    return sortUnique(this.postingLists.get(type)?.get(normalizeKeyValue(value)) ?? []);
  }

  createShards(): Map<string, KeyShard> {
    const keyCount = this.postingLists.values().reduce((sum, { size }) => sum + size, 0);
    const shards = createEmptyShards<KeyShard>('keys', keyCount / KEYS_PER_SHARD);
    for (const [type, listsByValue] of this.postingLists) {
      for (const [value, postings] of listsByValue)
        shards.get(getKeyShardPath(value, shards.size))?.push([type, value, encodeDeltas(sortUnique(postings))]);
    }
    return shards;
  }
}
