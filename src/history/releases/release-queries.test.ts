import { expect, test } from 'vitest';
import { HistoryIndex } from '../history-index.ts';
import { orderReleases } from './order-releases.ts';
import { findBranchLine, getAnnouncedReleases, getLatestReleases, getNextRelease } from './release-queries.ts';

/** Tag dates are one year apart, in argument order. */
const createIndex = (...tags: string[]) =>
  new HistoryIndex({
    releases: orderReleases(
      tags.map((tag, position) => ({ tag, commit: null, date: `${2000 + position}-01-01T00:00:00Z` })),
    ),
    changes: [],
  });
const createProject = (...seriesNames: string[]) => ({
  packages: seriesNames.map((series) => ({ series, name: series, directory: '', aliasOf: null })),
});
const getTags = (releases: { tag: string }[]) => releases.map(({ tag }) => tag);

const index = createIndex('v1.0.0', 'v1.1.0-rc.1', 'v1.1.0', 'v1.0.1', 'v1.1.1-rc.1', 'v1.2.0-alpha.1');

test('the latest release is the highest final, not the last to be tagged', () => {
  expect(getTags(getLatestReleases(index, createProject('')))).toEqual(['v1.1.0']);
  expect(getTags(getLatestReleases(createIndex('v1.0.0-rc.1', 'v1.0.0-rc.2'), createProject('')))).toEqual([
    'v1.0.0-rc.2',
  ]);
});

test('a prerelease is announced until its line has a later final', () => {
  expect(getTags(getAnnouncedReleases(index))).toEqual(['v1.2.0-alpha.1', 'v1.1.1-rc.1', 'v1.1.0', 'v1.0.1', 'v1.0.0']);
});

test.each([
  ['v1.0.0', 'v1.0.1'],
  ['v1.0.1', 'v1.1.0'],
  ['v1.1.0-rc.1', 'v1.1.0'],
  ['v1.2.0-alpha.1', undefined],
])('the release after %s is %s', (tag, next) => {
  expect(getNextRelease(index, index.release(tag)!)?.tag).toBe(next);
});

test("the main package's latest release comes first, then the newest", () => {
  const monorepo = createIndex('core@1.0.0', 'ui@1.0.0', 'cli@1.1.0');
  const latest = getLatestReleases(monorepo, createProject('core@', 'cli@', 'ui@'));
  expect(getTags(latest)).toEqual(['core@1.0.0', 'cli@1.1.0', 'ui@1.0.0']);
});

test.each([
  ['release-1.1', '1.1'],
  ['stable/1.0.x', '1.0'],
  ['v1', '1.2'],
  ['release-1.10', undefined],
  ['main', undefined],
])('the branch %s is on the line %s', (branch, line) => {
  expect(findBranchLine(index, '', branch)?.name).toBe(line);
});
