import { getShardPath, type ShardDirectory } from '../format.ts';

/** Returns more than `minCount` shards by path. Empty shards are written too, so a missing file is always an error. */
export const createEmptyShards = <Shard extends unknown[]>(
  directory: ShardDirectory,
  minCount: number,
): Map<string, Shard[number][]> =>
  new Map(
    Array.from({ length: Math.floor(minCount) + 1 }, (_, shardIndex) => [getShardPath(directory, shardIndex), []]),
  );
