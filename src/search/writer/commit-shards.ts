import type { HistoryWithBodies } from '../../model/history.ts';
import { getCommitShardPath, type CommitShard } from '../format.ts';
import { createEmptyShards } from './empty-shards.ts';

const COMMITS_PER_SHARD = 256;

export function createCommitShards(
  { changes, changeIdsByCommit }: HistoryWithBodies,
  documentIds: Map<string, number>,
): Map<string, CommitShard> {
  const commitCount = Math.max(changes.length, changeIdsByCommit.size);
  const shards = createEmptyShards<CommitShard>('commits', commitCount / COMMITS_PER_SHARD);
  const addCommit = (hash: string, changeId: string): void => {
    const documentId = documentIds.get(changeId);
    if (documentId !== undefined) shards.get(getCommitShardPath(hash, shards.size))?.push([hash, documentId]);
  };
  for (const [hash, changeId] of changeIdsByCommit) addCommit(hash, changeId);
  // Sources other than git have no commit graph. The id of a change without a PR number is a hash.
  for (const { id, pr, commit } of changes) {
    const hash = commit ?? (pr === null ? id : null);
    if (hash !== null && changeIdsByCommit.get(hash) !== id) addCommit(hash, id);
  }
  return shards;
}
