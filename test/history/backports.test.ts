import { beforeEach, describe, expect, it } from 'vitest';
import { foldUnreleased } from '../../src/history/releases/fold-release.ts';
import { readTestHistory, mergeBackport } from '../support/history.ts';
import { formatNoteBlock, Repo } from '../support/repo.ts';

let repo: Repo;
beforeEach(() => {
  repo = new Repo();
  repo.commit('Start');
  repo.tag('v1.0.0');
  repo.git('branch', 'release-1.0');
});

function releaseOnBranch(line: string, tag: string, addCommits: () => unknown) {
  repo.checkout(`release-${line}`);
  addCommits();
  repo.tag(tag);
  repo.checkout('main');
}

describe('backport detection', () => {
  it('a backport of three originals shows all three notes, and releases all three', async () => {
    for (const pr of [11, 12, 13]) repo.pr(pr, `Fix ${pr}`, { body: formatNoteBlock(`Note ${pr}.`) });
    releaseOnBranch('1.0', 'v1.0.1', () => mergeBackport(repo, 20, [11, 12, 13], formatNoteBlock('')));
    const history = await readTestHistory(repo);
    expect(history.change(20)).toMatchObject({ backportOf: [11, 12, 13], note: null });
    expect(history.getFoldedRelease('v1.0.1').entries[0]?.notes.map(({ note }) => note)).toEqual([
      'Note 11.',
      'Note 12.',
      'Note 13.',
    ]);
    for (const pr of [11, 12, 13]) expect(history.getFirstReleases(pr)).toEqual(['v1.0.1 by 20']);
  });

  it('a fix backported to three branches is one upgrade entry with four releases', async () => {
    for (const minor of [1, 2]) {
      repo.pr(minor, `Feature ${minor}`);
      repo.tag(`v1.${minor}.0`);
      repo.git('branch', `release-1.${minor}`);
    }
    repo.pr(10, 'Fix', { body: formatNoteBlock('Fixed.') });
    repo.tag('v1.3.0');
    repo.pr(11, 'Later');
    repo.tag('v1.4.0');
    for (const minor of [0, 1, 2])
      releaseOnBranch(`1.${minor}`, `v1.${minor}.1`, () => mergeBackport(repo, 20 + minor, [10]));
    const history = await readTestHistory(repo);
    expect(history.getFirstReleases(10)).toEqual(['v1.3.0', 'v1.2.1 by 22', 'v1.1.1 by 21', 'v1.0.1 by 20']);
    expect(history.getUpgrade('v1.0.0', 'v1.2.1')).toEqual({ gained: [1, 2, 10] });
    expect(history.getUpgrade('v1.0.1', 'v1.3.0')).toEqual({ gained: [1, 2], alreadyRunning: [10] });
    expect(history.getUpgrade('v1.0.1', 'v1.1.1')).toEqual({ gained: [1], alreadyRunning: [10] });
    expect(history.getUpgrade('v1.0.1', 'v1.1.0')).toEqual({ gained: [1], lost: [10] });
  });

  it('lists the earlier releases of an entry in shippedIn', async () => {
    repo.pr(10, 'Fix');
    releaseOnBranch('1.0', 'v1.0.1', () => mergeBackport(repo, 20, [10]));
    repo.pr(11, 'Feature');
    const unreleased = foldUnreleased((await readTestHistory(repo)).index);
    repo.tag('v1.1.0');
    for (const { entries } of [unreleased, (await readTestHistory(repo)).getFoldedRelease('v1.1.0')]) {
      expect(entries.map(({ shippedIn }) => shippedIn.map(({ tag }) => tag))).toEqual([['v1.0.1'], []]);
    }
  });

  it.each([
    ['with -x', ['-x']],
    ['without a trace in the message', []],
  ])('detects git cherry-pick %s', async (_, flags) => {
    const squash = repo.commit('Fix (#10)', { files: { a: '1' } });
    const direct = repo.commit('Direct fix', { files: { b: '1' } });
    repo.pr(11, 'Merged fix', { files: { c: '1' }, inner: 'Inner fix' });
    const inner = repo.git('rev-parse', 'HEAD^2');
    repo.tag('v1.1.0');
    releaseOnBranch('1.0', 'v1.0.1', () => repo.git('cherry-pick', ...flags, squash, direct, inner));
    const history = await readTestHistory(repo);
    expect(history.index.getChanges(history.release('v1.0.1').changes).map(({ backportOf }) => backportOf)).toEqual([
      [10],
      [],
      [11],
    ]);
    expect(history.getUpgrade('v1.0.1', 'v1.1.0')).toEqual({ alreadyRunning: [10, 'Direct fix', 11] });
  });

  it('detects cherry-picks inside a PR whose message has no references', async () => {
    const fix = repo.commit('Fix (#10)', { files: { a: '1' } });
    releaseOnBranch('1.0', 'v1.0.1', () =>
      repo.pr(20, 'Fixes for 1.0', { inner: `Fix\n\n(cherry picked from commit ${fix})` }),
    );
    expect((await readTestHistory(repo)).change(20).backportOf).toEqual([10]);
  });

  it('finds the original of "[release-1.0] Title" by its title', async () => {
    repo.pr(10, 'Fix the leak');
    releaseOnBranch('1.0', 'v1.0.1', () => repo.pr(20, '[release-1.0] Fix the leak'));
    expect((await readTestHistory(repo)).change(20).backportOf).toEqual([10]);
  });

  it('treats "(#10) (#20)" as a backport only on a release branch', async () => {
    repo.commit('Fix (#10)');
    repo.commit('Follow up (#10) (#11)');
    releaseOnBranch('1.0', 'v1.0.1', () => repo.commit('Fix (#10) (#20)'));
    const history = await readTestHistory(repo);
    expect([history.change(11).backportOf, history.change(20).backportOf]).toEqual([[], [10]]);
  });

  it('resolves a chain of cherry-picks to the root original, and handles cycles', async () => {
    repo.pr(10, 'Fix');
    repo.git('branch', 'release-0.9', 'v1.0.0');
    releaseOnBranch('1.0', 'v1.0.1', () => [mergeBackport(repo, 20, [10]), mergeBackport(repo, 21, [31])]);
    releaseOnBranch('0.9', 'v0.9.1', () => [mergeBackport(repo, 30, [20]), mergeBackport(repo, 31, [21])]);
    const history = await readTestHistory(repo);
    expect(history.getFirstReleases(10)).toEqual(['v1.0.1 by 20', 'v0.9.1 by 30']);
    expect([history.change(21).originals, history.change(31).originals]).toEqual([[], ['21']]);
  });
});

describe('cherry-picks of individual commits of a pull request', () => {
  let refactoring: string, feature: string;
  beforeEach(() => {
    repo.git('checkout', '--quiet', '--detach');
    refactoring = repo.commit('Tidy the fakes', { files: { a: '1' } });
    feature = repo.commit('Write the client', { files: { b: '1' } });
    repo.checkout('main');
    repo.merge(
      feature,
      `Merge pull request #10 from ada/scale\n\nScale anything\n\n${formatNoteBlock('Scales anything.')}`,
    );
    repo.tag('v1.1.0');
  });

  it('do not announce the pull request if they cover only part of it', async () => {
    releaseOnBranch('1.0', 'v1.0.1', () => repo.pr(20, `Automated cherry pick of ${refactoring.slice(0, 7)}`));
    const history = await readTestHistory(repo);
    expect(history.getTagsContaining(10)).toEqual(['v1.1.0']);
    expect(history.change(20)).toMatchObject({ backportOf: [], noteFrom: [] });
  });

  it('count as a backport if the message references one commit and the branch contains both', async () => {
    releaseOnBranch('1.0', 'v1.0.1', () => {
      repo.git('checkout', '--quiet', '--detach');
      repo.git('cherry-pick', '-x', refactoring, feature);
      const head = repo.git('rev-parse', 'HEAD');
      repo.checkout('release-1.0');
      repo.merge(head, `Merge pull request #20 from ada/pick\n\nCherry pick of ${feature}`);
    });
    expect((await readTestHistory(repo)).getFirstReleases(10)).toEqual(['v1.1.0', 'v1.0.1 by 20']);
  });

  it.each([
    ['with -x', ['-x']],
    ['without a trace in the message', []],
  ])('combine into a full backport, %s', async (_, flags) => {
    releaseOnBranch('1.0', 'v1.0.1', () => repo.git('cherry-pick', ...flags, refactoring, feature));
    expect((await readTestHistory(repo)).getUpgrade('v1.0.1', 'v1.1.0')).toEqual({ alreadyRunning: [10] });
  });

  it('count from the release that contains the last commit', async () => {
    releaseOnBranch('1.0', 'v1.0.1', () => repo.git('cherry-pick', '-x', refactoring));
    releaseOnBranch('1.0', 'v1.0.2', () => repo.git('cherry-pick', '-x', feature));
    expect((await readTestHistory(repo)).getTagsContaining(10)).toEqual(['v1.0.2', 'v1.1.0']);
  });

  it('do not combine across release lines', async () => {
    repo.git('branch', 'release-0.9', 'v1.0.0');
    releaseOnBranch('0.9', 'v0.9.1', () => repo.git('cherry-pick', '-x', refactoring));
    releaseOnBranch('1.0', 'v1.0.1', () => repo.git('cherry-pick', '-x', feature));
    expect((await readTestHistory(repo)).getTagsContaining(10)).toEqual(['v1.1.0']);
  });
});

describe('propagation between a backport and its original', () => {
  it("propagates the backport's note and flags to an original without a note", async () => {
    repo.pr(10, 'Update the base image');
    releaseOnBranch('1.0', 'v1.0.1', () =>
      mergeBackport(repo, 20, [10], formatNoteBlock('ACTION REQUIRED: fixes CVE-2020-12345.')),
    );
    expect((await readTestHistory(repo)).change(10)).toMatchObject({
      note: null,
      noteFrom: ['20'],
      security: true,
      actionRequired: true,
      cves: [{ id: 'CVE-2020-12345' }],
    });
  });

  it('does not propagate actionRequired between originals of a shared backport', async () => {
    const urgent = formatNoteBlock('ACTION REQUIRED: rename the key.');
    repo.pr(10, 'Urgent', { body: urgent });
    repo.pr(11, 'Calm');
    releaseOnBranch('1.0', 'v1.0.1', () => mergeBackport(repo, 20, [10, 11], urgent));
    const history = await readTestHistory(repo);
    expect([10, 11, 20].map((pr) => history.change(pr).actionRequired)).toEqual([true, false, true]);
    expect(history.change(11).noteFrom).toEqual([]);
  });
});

describe('changes lost in an upgrade', () => {
  it('lists a branch-only change separately, and omits version bumps and changelog edits', async () => {
    repo.pr(10, 'Feature');
    repo.tag('v1.1.0');
    releaseOnBranch('1.0', 'v1.0.1', () => {
      repo.pr(20, 'Fix made for this line');
      repo.commit('Update CHANGELOG.md for v1.0.1.');
      repo.commit('Widget version v1.0.1');
    });
    expect((await readTestHistory(repo)).getUpgrade('v1.0.1', 'v1.1.0')).toEqual({
      gained: [10],
      onlyOnYourLine: [20],
    });
  });

  it('treats a fix and its forward port as one change', async () => {
    repo.pr(10, 'Feature');
    repo.tag('v1.1.0');
    releaseOnBranch('1.0', 'v1.0.1', () => repo.pr(20, 'Fix'));
    mergeBackport(repo, 21, [20]);
    repo.tag('v1.2.0');
    const history = await readTestHistory(repo);
    expect(history.getUpgrade('v1.0.1', 'v1.1.0')).toEqual({ gained: [10], lost: [20] });
    expect(history.getUpgrade('v1.0.1', 'v1.2.0')).toEqual({ gained: [10], alreadyRunning: [20] });
  });
});
