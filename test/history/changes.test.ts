import { beforeEach, describe, expect, it } from 'vitest';
import { readTestHistory } from '../support/history.ts';
import { formatNoteBlock, Repo } from '../support/repo.ts';

let repo: Repo;
beforeEach(() => {
  repo = new Repo();
  repo.commit('Start');
});

describe('change detection', () => {
  it('includes merges, squashes and direct commits, but not the commits inside a PR', async () => {
    repo.pr(1, 'Merged', { inner: 'Inner work, after an issue (#77)' });
    repo.commit('Squashed (#2)');
    const direct = repo.commit('Direct');
    const history = await readTestHistory(repo);
    expect(history.changeNames).toEqual(['Start', 1, 2, 'Direct']);
    expect(history.change('Direct').id).toBe(direct.slice(0, 12));
  });

  it('includes the PRs merged by a sync, but not the sync', async () => {
    repo.branch('local');
    repo.commit('Made before pulling');
    repo.checkout('main');
    repo.pr(1, 'Merged meanwhile');
    repo.checkout('local');
    repo.merge('main', "Merge branch 'main' of github.com:example/widget");
    repo.git('branch', '-M', 'main');
    expect((await readTestHistory(repo)).changeNames).toEqual(['Start', 'Made before pulling', 1]);
  });

  it('treats a merge with a custom message and no PR number as one change, unless it only syncs', async () => {
    repo.git('branch', 'release-1.0');
    repo.branch('topic');
    repo.commit('Step one');
    repo.checkout('main');
    repo.merge('topic', `Add the thing\n\n${formatNoteBlock('The thing exists.')}`);
    repo.checkout('release-1.0');
    repo.merge('main', 'Catch up with main');
    expect((await readTestHistory(repo)).changeNames).toEqual(['Start', 'Add the thing']);
  });

  it("ignores a PR merged in a contributor's fork, even if its number matches a project PR", async () => {
    repo.pr(1, 'The real one');
    repo.tag('v1.0.0');
    repo.branch('fork');
    repo.pr(1, 'In the fork', { author: 'friend', branch: 'patch-1' });
    repo.pr(2, 'In the fork too', { author: 'friend' });
    repo.checkout('main');
    repo.merge('fork', 'Merge pull request #3 from contributor/fork\n\nThe work of two');
    repo.tag('v1.1.0');
    const history = await readTestHistory(repo);
    expect(history.changeNames).toEqual(['Start', 1, 3]);
    expect(history.change(1).title).toBe('The real one');
    expect(history.getReleaseChanges('v1.1.0')).toEqual([3]);
  });

  it("includes the PRs of the project's develop branch", async () => {
    repo.branch('develop');
    repo.pr(1, 'Merged to develop');
    repo.commit('Squashed to develop (#2)');
    repo.checkout('main');
    repo.merge('develop', 'Merge pull request #3 from example/develop\n\nRelease');
    expect((await readTestHistory(repo)).changeNames).toEqual(['Start', 1, 2, 3]);
  });

  it('creates one change for a PR merged twice, and lists it in both releases', async () => {
    repo.tag('v1.0.0');
    repo.git('branch', 'release-1.0');
    const merge = repo.pr(1, 'Fix', { files: { a: '1' } });
    repo.tag('v1.1.0');
    repo.checkout('release-1.0');
    repo.git('cherry-pick', '-m', '1', merge);
    repo.tag('v1.0.1');
    const history = await readTestHistory(repo);
    expect(history.changeNames).toEqual(['Start', 1]);
    expect(history.change(1).commit).toBe(merge);
    expect([history.getReleaseChanges('v1.0.1'), history.getReleaseChanges('v1.1.0')]).toEqual([[1], [1]]);
    expect(history.getUpgrade('v1.0.1', 'v1.1.0')).toEqual({ alreadyRunning: [1] });
  });

  it('keeps both of two commits with the same PR number', async () => {
    repo.commit('First half (#5)');
    repo.commit('Second half (#5)');
    expect((await readTestHistory(repo)).changes.map(({ pr, title }) => [pr, title]).slice(1)).toEqual([
      [5, 'First half'],
      [null, 'Second half'],
    ]);
  });

  it('uses the commit subject for a merge without a title', async () => {
    repo.pr(1, '', { inner: 'The only words there are' });
    expect((await readTestHistory(repo)).change(1).title).toBe('The only words there are');
  });
});

describe('authors', () => {
  it("credits the fork owner, or the commit author for the project's own branches", async () => {
    repo.pr(1, 'From a fork', { author: 'forker' });
    repo.branch('topic');
    repo.commit('Work', { author: 'Test Writer' });
    repo.checkout('main');
    repo.merge('topic', 'Merge pull request #2 from example/topic\n\nFrom a branch');
    repo.git('commit', '--allow-empty', '--author=Some Name <12+handle@users.noreply.github.com>', '-m', 'Squash (#3)');
    repo.commit('Anonymous (#4)', { author: 'someone@example.org' });
    const history = await readTestHistory(repo);
    expect([1, 2, 3].map((pr) => [history.change(pr).author, history.change(pr).authorIsLogin])).toEqual([
      ['forker', true],
      ['Test Writer', false],
      ['handle', true],
    ]);
    expect(JSON.stringify(history.changes)).not.toContain('@example.org');
  });
});
