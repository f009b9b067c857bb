import { expect, test } from 'vitest';
import { makeChange } from '../../test/support/change.ts';
import { getContributors, findFirstContributions } from './contributors.ts';
import { HistoryIndex } from './history-index.ts';
import { orderReleases } from './releases/order-releases.ts';

const changes = ['ada', 'cy', 'Ada', 'bo', 'deps[bot]', 'bo', null].map((author, pr) => makeChange({ pr, author }));
const createReleases = (commit: string | null) =>
  orderReleases(['v1.0.0', 'v1.1.0'].map((tag) => ({ tag, commit, date: null })));

test('sorts by change count, excludes bots, and flags first-time contributors', () => {
  const firstContributions = findFirstContributions(new HistoryIndex({ releases: createReleases('abc'), changes }));
  expect(getContributors(changes.slice(2), firstContributions)).toMatchObject([
    { author: 'bo', count: 2, isFirstTimer: true },
    { author: 'Ada', count: 1, isFirstTimer: false },
  ]);
});

test('flags no first-time contributor if older releases are excluded or there is no git history', () => {
  expect(findFirstContributions(new HistoryIndex({ releases: createReleases('abc').slice(1), changes })).size).toBe(0);
  expect(findFirstContributions(new HistoryIndex({ releases: createReleases(null), changes })).size).toBe(0);
});
