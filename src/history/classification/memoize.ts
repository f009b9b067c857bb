/** Caches the result of `compute` per key. */
export function memoize<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const cache = new Map<Key, Value>();
  return (key) => cache.getOrInsertComputed(key, compute);
}
