import { expect, test } from 'vitest';
import { readTestHistory, mergeBackport, mergeRevert } from '../../../test/support/history.ts';
import { Repo } from '../../../test/support/repo.ts';
import { findBackportGaps, filterGapsByRelease } from './backport-gaps.ts';

test('finds fixes that skipped a line, and ignores present, reverted, older and newer ones', async () => {
  const repo = new Repo();
  repo.commit('Start');
  repo.tag('v1.0.0');
  repo.pr(1, 'Change 1');
  repo.tag('v1.1.0');
  repo.pr(2, 'Change 2');
  repo.tag('v1.2.0-rc.1');
  for (const pr of [10, 11, 12, 13, 14]) repo.pr(pr, `Change ${pr}`);
  repo.branch('release-1.0', 'v1.0.0');
  for (const original of [10, 11, 12, 13]) mergeBackport(repo, original + 10, [original]);
  repo.tag('v1.0.1');
  repo.branch('release-1.1', 'v1.1.0');
  for (const original of [11, 12, 14]) mergeBackport(repo, original + 20, [original]);
  mergeRevert(repo, 40, 32);
  repo.tag('v1.1.1');
  mergeBackport(repo, 33, [13]);
  repo.checkout('main');

  const { index, getNames, release } = await readTestHistory(repo);
  const gaps = findBackportGaps(index);
  const getTags = (releases: { tag: string }[]) => releases.map(({ tag }) => tag);
  expect(
    gaps.map((gap) => [gap.change.pr, getTags(gap.pickedTo), getTags(gap.lacking), getNames(gap.pending)]),
  ).toEqual([
    [13, ['v1.0.1'], ['v1.1.1'], [33]],
    [10, ['v1.0.1'], ['v1.1.1'], []],
  ]);
  expect(['v1.0.0', 'v1.0.1', 'v1.1.0', 'v1.1.1'].map((tag) => filterGapsByRelease(gaps, release(tag)).length)).toEqual(
    [0, 2, 0, 2],
  );
});
