import { describe, expect, test } from 'vitest';
import { findBackportGaps } from '../../src/history/backports/backport-gaps.ts';
import { foldUnreleasedByBranch } from '../../src/history/releases/fold-release.ts';
import { findPresenceEvents } from '../../src/history/releases/presence-events.ts';
import { mergeBackport, mergeRevert, readTestHistory } from '../support/history.ts';
import { Repo } from '../support/repo.ts';

function mergeAndTag(repo: Repo, pr: number, tag: string) {
  repo.pr(pr, `Change ${pr}`);
  repo.tag(tag);
}

function createRepo() {
  const repo = new Repo();
  repo.commit('Start');
  mergeAndTag(repo, 1, 'v1.0.0');
  return repo;
}

describe('since', () => {
  test('a later patch of an older line changes no announcement', async () => {
    const repo = createRepo();
    mergeAndTag(repo, 2, 'v1.1.0');
    repo.branch('release-1.0', 'v1.0.0');
    repo.git('merge', '--quiet', '--ff-only', 'v1.1.0');
    mergeAndTag(repo, 3, 'v1.0.1');
    const history = await readTestHistory(repo);
    expect(history.release('v1.1.0')).toMatchObject({ previous: 'v1.0.1', since: 'v1.0.0', changes: [] });
    expect(history.getAnnouncedChanges('v1.1.0')).toEqual([2]);
  });

  test('a prerelease does not repeat the final release that passed its marker', async () => {
    const repo = createRepo();
    repo.tag('v1.2.0-alpha.0');
    mergeAndTag(repo, 2, 'v1.1.0');
    mergeAndTag(repo, 3, 'v1.2.0-alpha.1');
    const history = await readTestHistory(repo);
    expect(history.release('v1.2.0-alpha.1')).toMatchObject({ previous: 'v1.2.0-alpha.0', since: 'v1.1.0' });
    expect(history.getAnnouncedChanges('v1.2.0-alpha.1')).toEqual([3]);
  });

  test('what a lower final release than since reached is left out', async () => {
    const repo = createRepo();
    mergeAndTag(repo, 2, 'v1.1.0');
    repo.branch('release-1.0', 'v1.0.0');
    mergeAndTag(repo, 3, 'v1.0.1');
    repo.checkout('main');
    repo.merge('release-1.0');
    mergeAndTag(repo, 4, 'v1.2.0');
    expect((await readTestHistory(repo)).getAnnouncedChanges('v1.2.0')).toEqual([4]);
  });

  test('a line announces a change once, even if its original arrives after its backport', async () => {
    const repo = createRepo();
    repo.pr(2, 'Change 2');
    repo.branch('release-1.0', 'v1.0.0');
    mergeBackport(repo, 3, [2]);
    repo.tag('v1.0.1');
    repo.merge('main');
    mergeAndTag(repo, 4, 'v1.0.2');
    expect((await readTestHistory(repo)).getAnnouncedChanges('v1.0.2')).toEqual([4]);
  });

  test('a tag that was added to an ancestor afterwards counts as earlier', async () => {
    const repo = createRepo();
    const commit = repo.pr(2, 'Change 2');
    mergeAndTag(repo, 3, 'v1.2.0');
    repo.git('tag', '-m', 'Forgotten', 'v1.1.0', commit);
    const history = await readTestHistory(repo);
    expect(['v1.1.0', 'v1.2.0'].map(history.getAnnouncedChanges)).toEqual([[2], [3]]);
  });
});

test('unreleased changes and gaps are per branch, and inactive lines have none', async () => {
  const repo = createRepo();
  mergeAndTag(repo, 2, 'v1.1.0');
  repo.pr(3, 'Change 3');
  repo.branch('release-1.0', 'v1.0.0');
  mergeBackport(repo, 4, [3]);
  repo.tag('v1.0.1');
  repo.branch('release-1.1', 'v1.1.0');
  mergeBackport(repo, 5, [3]);
  repo.checkout('main');
  async function getState() {
    const { index, project, getNames } = await readTestHistory(repo);
    const unreleased = [...foldUnreleasedByBranch(index)].map(([branch, { entries }]) => [
      branch,
      getNames(entries.map(({ change }) => change)),
    ]);
    return {
      branches: project.branches,
      unreleased,
      pending: findBackportGaps(index).map((gap) => getNames(gap.pending)),
    };
  }
  expect(await getState()).toEqual({
    branches: ['main', 'release-1.1', 'release-1.0'],
    unreleased: [
      ['main', [3]],
      ['release-1.1', [5]],
    ],
    pending: [[5]],
  });
  repo.advanceDays(400);
  mergeAndTag(repo, 6, 'v1.2.0');
  expect(await getState()).toEqual({ branches: ['main'], unreleased: [], pending: [] });
});

test('events name each release that reverts or restores a change', async () => {
  const repo = createRepo();
  mergeRevert(repo, 2, 1);
  repo.tag('v1.1.0');
  mergeAndTag(repo, 3, 'v1.2.0');
  repo.branch('release-1.0', 'v1.0.0');
  mergeRevert(repo, 4, 1);
  repo.tag('v1.0.1');
  mergeRevert(repo, 5, 4);
  repo.tag('v1.0.2');
  const { index, change, getNames } = await readTestHistory(repo);
  expect(
    findPresenceEvents(index, change(1)).map(({ type, release, reverts }) => [type, release.tag, ...getNames(reverts)]),
  ).toEqual([
    ['reverted', 'v1.0.1', 4],
    ['restored', 'v1.0.2'],
    ['reverted', 'v1.1.0', 2],
  ]);
});

describe('tags', () => {
  const getTags = async (repo: Repo, settings = {}) =>
    (await readTestHistory(repo, settings)).releases.map(({ tag }) => tag);

  test('tags with one number are releases, and only pointers beside dotted tags', async () => {
    const repo = new Repo();
    repo.commit('Start');
    for (const major of [8, 9, 10]) mergeAndTag(repo, major, `v${major}`);
    expect(await getTags(repo)).toEqual(['v8', 'v9', 'v10']);
    mergeAndTag(repo, 11, 'v10.1.0');
    repo.tag('v10.1-latest');
    expect(await getTags(repo)).toEqual(['v10.1.0']);
  });

  test('a bookmark that no published branch reaches is no release, and publishes nothing', async () => {
    const repo = createRepo();
    repo.branch('experiment');
    mergeAndTag(repo, 2, 'v1.0.1');
    mergeAndTag(repo, 3, 'backup-2027.01.08');
    repo.checkout('main');
    const history = await readTestHistory(repo);
    expect(history.releases.map(({ tag }) => tag)).toEqual(['v1.0.0', 'v1.0.1']);
    expect(history.changeNames).not.toContain(3);
    expect(await getTags(repo, { tags: ['backup-*'] })).toEqual(['backup-2027.01.08']);
  });
});
