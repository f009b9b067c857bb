import { beforeEach, describe, expect, it } from 'vitest';
import { foldUnreleased } from '../../src/history/releases/fold-release.ts';
import { readTestHistory, mergeBackport, mergeRevert } from '../support/history.ts';
import { formatNoteBlock, Repo } from '../support/repo.ts';

let repo: Repo;
let feature: string;
beforeEach(() => {
  repo = new Repo();
  repo.commit('Start');
  repo.tag('v1.0.0');
  repo.git('branch', 'release-1.0');
  feature = repo.pr(10, 'Add the feature', {
    body: formatNoteBlock('A feature.'),
    files: { a: '1' },
    inner: 'Feature work',
  });
});

describe('revert detection', () => {
  it.each([
    ['its PR', () => mergeRevert(repo, 11, 10)],
    ['its merge', () => repo.commit(`Back it out (#11)\n\nThis reverts commit ${feature}.`)],
    [
      'its only commit',
      () => repo.commit(`Back it out (#11)\n\nThis reverts commit ${repo.git('rev-parse', 'HEAD^2')}.`),
    ],
    ['its title', () => repo.pr(11, 'Revert "Add the feature"')],
    ["its commit's title", () => repo.pr(11, 'Revert "Feature work"')],
    [
      'the commits inside the revert',
      () => repo.pr(11, 'Unbreak the build', { inner: `Revert it\n\nThis reverts commit ${feature}.` }),
    ],
  ])('links a revert and its target by %s', async (_, addRevert) => {
    addRevert();
    const history = await readTestHistory(repo);
    expect(history.change(11).reverts).toEqual([10]);
    expect(history.change(10)).toMatchObject({ revertedBy: ['11'], reverted: true });
  });

  it('does not treat the revert of one of several commits as the revert of the PR', async () => {
    repo.branch('topic');
    const small = repo.commit('Small part');
    repo.commit('Large part');
    repo.checkout('main');
    repo.merge('topic', 'Merge pull request #11 from contributor/topic\n\nTwo parts');
    repo.commit(`Revert "Small part" (#12)\n\nThis reverts commit ${small}.`);
    repo.tag('v1.1.0');
    expect((await readTestHistory(repo)).getAnnouncedChanges('v1.1.0')).toEqual([10, 11, 12]);
  });

  it('matches a title to the latest earlier change on the same branch', async () => {
    repo.pr(11, 'Bump the image');
    repo.pr(12, 'Bump the image');
    repo.checkout('release-1.0');
    repo.pr(13, 'Bump the image', { author: 'other' });
    repo.checkout('main');
    repo.pr(14, 'Revert "Bump the image"');
    repo.pr(15, 'Bump the image');
    expect((await readTestHistory(repo)).change(14).reverts).toEqual([12]);
  });
});

describe('revert folding', () => {
  it('announces neither a feature nor its revert within one release, or while unreleased', async () => {
    mergeRevert(repo, 11, 10);
    expect(foldUnreleased((await readTestHistory(repo)).index).entries).toEqual([]);
    repo.tag('v1.1.0');
    const history = await readTestHistory(repo);
    expect(history.getReleaseChanges('v1.1.0')).toEqual([10, 11]);
    expect(history.getAnnouncedChanges('v1.1.0')).toEqual([]);
    expect(history.getUpgrade('v1.0.0', 'v1.1.0')).toEqual({});
    expect(history.getFirstReleases(10)).toEqual([]);
  });

  it('announces the revert of a released change', async () => {
    repo.tag('v1.1.0');
    mergeRevert(repo, 11, 10);
    repo.tag('v1.2.0');
    const history = await readTestHistory(repo);
    expect([history.getAnnouncedChanges('v1.1.0'), history.getAnnouncedChanges('v1.2.0')]).toEqual([[10], [11]]);
    expect(history.getUpgrade('v1.1.0', 'v1.2.0')).toEqual({ gained: [11], lost: [10], withdrawn: [10] });
    expect(history.getUpgrade('v1.0.0', 'v1.2.0')).toEqual({});
  });

  it('restores a change when its revert is reverted', async () => {
    mergeRevert(repo, 11, 10);
    repo.tag('v1.1.0');
    mergeRevert(repo, 12, 11);
    repo.tag('v1.2.0');
    const history = await readTestHistory(repo);
    expect(history.getTagsContaining(10)).toEqual(['v1.2.0']);
    expect(history.getAnnouncedChanges('v1.2.0')).toEqual([12, 10]);
    expect(history.getUpgrade('v1.0.0', 'v1.2.0')).toEqual({ gained: [10] });
    expect(history.getUpgrade('v1.1.0', 'v1.2.0')).toEqual({ gained: [10, 12] });
  });

  it('announces only the change if it is reverted and restored within one release', async () => {
    mergeRevert(repo, 11, 10);
    mergeRevert(repo, 12, 11);
    repo.tag('v1.1.0');
    expect((await readTestHistory(repo)).getAnnouncedChanges('v1.1.0')).toEqual([10]);
  });
});

describe('reverts and backports', () => {
  beforeEach(() => {
    repo.tag('v1.1.0');
    repo.checkout('release-1.0');
  });

  it('treats the revert of a backport as a revert, and a later backport as restoring the change', async () => {
    mergeBackport(repo, 20, [10]);
    repo.tag('v1.0.1');
    repo.pr(21, 'Revert "Automated cherry pick of #10"', {
      branch: 'revert-20-automated-cherry-pick-of-#10-upstream-release',
      body: 'Reverts example/widget#20',
    });
    repo.tag('v1.0.2');
    let history = await readTestHistory(repo);
    expect(history.change(21)).toMatchObject({ reverts: [20], backportOf: [] });
    expect(history.getFirstReleases(10)).toEqual(['v1.1.0', 'v1.0.1 by 20 until v1.0.2']);
    expect(history.getUpgrade('v1.0.2', 'v1.1.0')).toEqual({ gained: [10] });

    mergeBackport(repo, 22, [10]);
    repo.tag('v1.0.3');
    history = await readTestHistory(repo);
    expect(history.getTagsContaining(10)).toEqual(['v1.0.1', 'v1.0.3', 'v1.1.0']);
  });

  it('treats the backport of a revert as a revert on its line', async () => {
    mergeBackport(repo, 20, [10]);
    repo.tag('v1.0.1');
    repo.checkout('main');
    mergeRevert(repo, 11, 10);
    repo.tag('v1.2.0');
    repo.checkout('release-1.0');
    mergeBackport(repo, 21, [11]);
    repo.tag('v1.0.2');
    const history = await readTestHistory(repo);
    expect(history.change(21)).toMatchObject({ backportOf: [11], reverts: [10, 20] });
    expect(history.getTagsContaining(10)).toEqual(['v1.0.1', 'v1.1.0']);
    expect(history.getAnnouncedChanges('v1.0.2')).toEqual([21]);
    expect(history.getUpgrade('v1.0.0', 'v1.0.2')).toEqual({});
    expect(history.getUpgrade('v1.0.2', 'v1.1.0')).toEqual({ gained: [10], lost: [11] });
  });

  it('keeps the other originals of a backport when one is reverted', async () => {
    repo.checkout('main');
    repo.pr(11, 'Fix', { body: formatNoteBlock('A fix.') });
    repo.checkout('release-1.0');
    mergeBackport(repo, 20, [10, 11]);
    mergeRevert(repo, 21, 10);
    repo.tag('v1.0.1');
    const history = await readTestHistory(repo);
    expect([history.getTagsContaining(10), history.getTagsContaining(11)]).toEqual([['v1.1.0'], ['v1.0.1']]);
    expect(history.getFoldedRelease('v1.0.1').entries.map(({ notes }) => notes.map(({ note }) => note))).toEqual([
      ['A fix.'],
    ]);
  });
});
