/** git's default length of an abbreviated hash. Shorter ones are ambiguous. */
export const MIN_HASH_LENGTH = 7;

/** Creates a function that returns the id of the one change that has a commit with a hash or hash prefix. */
export function createCommitLookup(changeIdsByCommit: Map<string, string>): (prefix: string) => string | undefined {
  let hashesByPrefix: Map<string, string[]> | undefined;
  return (prefix) => {
    hashesByPrefix ??= Map.groupBy(changeIdsByCommit.keys(), (hash) => hash.slice(0, MIN_HASH_LENGTH));
    const hashes = hashesByPrefix.get(prefix.slice(0, MIN_HASH_LENGTH))?.filter((hash) => hash.startsWith(prefix));
    return hashes?.length === 1 ? changeIdsByCommit.get(hashes[0] ?? '') : undefined;
  };
}
