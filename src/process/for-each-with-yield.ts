import { setImmediate } from 'node:timers/promises';

const YIELD_INTERVAL_MS = 2;

/**
 * Does synchronous work on each item, yielding to the event loop so that pipes are drained.
 * Otherwise git would block on a full pipe.
 */
export async function forEachWithYield<T>(items: Iterable<T>, callback: (item: T) => unknown): Promise<void> {
  let yieldedAt = performance.now();
  for (const item of items) {
    callback(item);
    if (performance.now() - yieldedAt < YIELD_INTERVAL_MS) continue;
    await setImmediate();
    yieldedAt = performance.now();
  }
}
