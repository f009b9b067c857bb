import { beforeAll, expect, test } from 'vitest';
import { readSampleHistory } from '../../../test/support/sample-history.ts';
import { HistoryIndex } from '../history-index.ts';
import { isShardNeeded, shardHistory } from './shards.ts';
import { planUpgrade } from './plan-upgrade.ts';

let index: HistoryIndex;
beforeAll(async () => {
  index = await readSampleHistory();
});

test.each([1, 7, 600])('shards of %i changes give the same upgrade as the full history for every tag pair', (size) => {
  const shards = shardHistory(index, size);
  for (const [fromIndex, { tag: from }] of index.releases.entries()) {
    for (const [toIndex, { tag: to }] of index.releases.entries()) {
      const loaded = new Set(
        shards.flatMap(({ changes, views }) => (isShardNeeded(views, fromIndex, toIndex) ? changes : [])),
      );
      const partialIndex = new HistoryIndex({
        releases: index.releases,
        changes: index.changes.filter((change) => loaded.has(change)),
      });
      expect(planUpgrade(partialIndex, from, to)).toEqual(planUpgrade(index, from, to));
    }
  }
});

test('stores each change once, and needs few shards for a patch upgrade', () => {
  const shards = shardHistory(index, 7);
  const stored = shards.flatMap(({ changes }) => changes);
  expect(new Set(stored).size).toBe(stored.length);
  const needed = shards.filter(({ views }) =>
    isShardNeeded(views, index.getReleaseIndex('v1.1.1'), index.getReleaseIndex('v1.1.2')),
  );
  expect(needed.length).toBeGreaterThan(0);
  expect(needed.length).toBeLessThan(shards.length / 5);
});
