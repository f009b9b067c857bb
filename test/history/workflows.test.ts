import { join } from 'node:path';
import { beforeEach, describe, expect, it } from 'vitest';
import { readTestHistory } from '../support/history.ts';
import { importHistory } from '../support/import-history.ts';
import { Repo, createTempDirectory } from '../support/repo.ts';

let repo: Repo;
beforeEach(() => {
  repo = new Repo();
  repo.commit('Start');
  repo.tag('v1.0.0');
});

/** Merges a one-commit branch with the given message, and returns the hashes. */
function mergeTopic(message: string, innerSubject = 'Work') {
  repo.git('checkout', '--quiet', '--detach');
  const inner = repo.commit(innerSubject);
  repo.checkout('-');
  return { inner, merge: repo.merge(inner, message) };
}

describe('git-flow', () => {
  it('treats changes merged to develop as default-branch changes', async () => {
    repo.branch('develop');
    const fix = repo.commit('Stop the leak (#1)');
    repo.commit('First half (#2)');
    repo.commit('Second half (#2)');
    repo.commit('Follow up (#1) (#3)');
    repo.branch('support/1.0', 'v1.0.0');
    repo.git('cherry-pick', '--allow-empty', fix);
    repo.commit('[1.0] Follow up (#4)');
    repo.tag('v1.0.1');
    repo.checkout('main');
    repo.merge('develop');
    repo.tag('v1.1.0');
    const history = await readTestHistory(repo);
    expect(history.getAnnouncedChanges('v1.1.0')).toEqual([1, 2, 'Second half', 3]);
    expect(history.getUpgrade('v1.0.1', 'v1.1.0')).toEqual({ gained: [2, 'Second half'], alreadyRunning: [1, 3] });
  });

  it.each(['main', 'develop'])('lists a hotfix once despite back-merges, with %s as the default', async (name) => {
    repo.branch('develop');
    repo.pr(1, 'Feature');
    repo.checkout('main');
    repo.pr(2, 'Hotfix');
    repo.tag('v1.0.1');
    repo.checkout('develop');
    repo.merge('v1.0.1', "Merge tag 'v1.0.1' into develop");
    repo.pr(3, 'Another');
    repo.checkout('main');
    repo.merge('develop', "Merge branch 'release/1.1.0'");
    repo.tag('v1.1.0');
    repo.checkout('develop');
    repo.merge('main', "Merge branch 'main' into develop");
    repo.git('update-ref', `refs/remotes/origin/${name}`, name);
    repo.git('symbolic-ref', 'refs/remotes/origin/HEAD', `refs/remotes/origin/${name}`);
    const history = await readTestHistory(repo);
    expect([history.getReleaseChanges('v1.0.1'), history.getReleaseChanges('v1.1.0')]).toEqual([[2], [1, 3]]);
    expect(history.getUpgrade('v1.0.1', 'v1.1.0')).toEqual({ gained: [1, 3] });
  });
});

it('a forward merge includes the fixes of a deleted release branch', async () => {
  repo.branch('release-1.0');
  repo.commit('Tagged fix (#1)');
  repo.tag('v1.0.1');
  repo.commit('Later fix (#2)');
  repo.checkout('main');
  repo.commit('Feature (#3)');
  repo.merge('release-1.0');
  repo.tag('v1.1.0');
  repo.git('branch', '-D', 'release-1.0');
  const history = await readTestHistory(repo);
  expect(history.getFirstReleases(1)).toEqual(['v1.0.1']);
  expect(history.getUpgrade('v1.0.1', 'v1.1.0')).toEqual({ gained: [2, 3] });
});

it('GitLab: detects cherry-picks and reverts created in the web UI', async () => {
  const formatMergeMessage = (iid: number, branch: string, into: string, text: string) =>
    `Merge branch '${branch}' into '${into}'\n\n${text}\n\nSee merge request example/widget!${iid}`;
  const first = formatMergeMessage(1, 'leak', 'main', 'Stop the leak');
  const { merge } = mergeTopic(first);
  const second = formatMergeMessage(2, 'hum', 'main', 'Stop the hum');
  const hum = mergeTopic(second);
  repo.tag('v1.1.0');
  const revertMessage = `Revert "Merge branch 'leak' into 'main'"\n\nThis reverts merge request !1`;
  mergeTopic(formatMergeMessage(3, `revert-${merge.slice(0, 8)}`, 'main', revertMessage), revertMessage);
  repo.tag('v1.2.0');
  repo.branch('1-0-stable', 'v1.0.0');
  repo.commit(`${first}\n\n(cherry picked from commit ${merge})`);
  const picked = `${second}\n\n(cherry picked from commit ${hum.merge})\n\n${hum.inner.slice(0, 8)} Work`;
  mergeTopic(formatMergeMessage(4, `cherry-pick-${hum.merge.slice(0, 8)}`, '1-0-stable', picked), picked);
  repo.tag('v1.0.1');
  const history = await readTestHistory(repo);
  expect(history.getTagsContaining(1)).toEqual(['v1.0.1', 'v1.1.0']);
  expect(history.getTagsContaining(2)).toEqual(['v1.0.1', 'v1.1.0', 'v1.2.0']);
  expect(history.change(4).backportOf).toEqual([2]);
});

it('bors: each pull request of an octopus merge has its own title and author, and is reverted separately', async () => {
  const heads = ['Ada', 'Bob'].map((author) => {
    repo.git('checkout', '--quiet', '--detach', 'main');
    return repo.commit(`Work of ${author}`, { author });
  });
  repo.checkout('main');
  const message = 'Merge #1 #2\n\n1: Stop the leak r=cy a=ada\n\nText.\n\n2: Stop the hum r=cy a=bob\n\nText.';
  repo.git('merge', '--no-ff', '-m', message, ...heads);
  repo.commit('Revert "Stop the hum"');
  repo.tag('v1.1.0');
  const history = await readTestHistory(repo);
  expect([1, 2].map(history.change).map(({ title, author }) => [title, author])).toEqual([
    ['Stop the leak', 'ada'],
    ['Stop the hum', 'bob'],
  ]);
  expect(history.getAnnouncedChanges('v1.1.0')).toEqual([1]);
});

it('commits with equal author, date and generic subject do not imply a backport', async () => {
  const { path } = importHistory([
    { message: 'Start' },
    { message: 'Work', ref: 'heads/leak', parents: [0] },
    { message: 'Merge pull request #1 from ada/leak\n\nStop the leak', parents: [0, 1] },
    { message: 'Prepare', ref: 'heads/release-1.0', parents: [0] },
    { message: 'Work', ref: 'heads/hum', parents: [3] },
    { message: 'Merge pull request #2 from ada/hum\n\nStop the hum', ref: 'heads/release-1.0', parents: [3, 4] },
  ]);
  expect((await readTestHistory({ path })).change(2).backportOf).toEqual([]);
});

describe('checkouts', () => {
  it("a fork's checkout uses the upstream project", async () => {
    repo.git('remote', 'rename', 'origin', 'upstream');
    repo.git('remote', 'add', 'origin', 'https://github.com/contributor/widget.git');
    repo.git('update-ref', 'refs/remotes/origin/main', 'HEAD');
    repo.git('checkout', '--detach');
    repo.commit('On the release branch (#1)');
    repo.git('update-ref', 'refs/remotes/upstream/release-1.0', 'HEAD');
    repo.checkout('main');
    const history = await readTestHistory(repo);
    expect(history.project.forge?.url).toBe('https://github.com/example/widget');
    expect(history.changeNames).toEqual(['Start', 1]);
    const forkHistory = await readTestHistory(repo, { forge: { url: 'https://github.com/contributor/widget' } });
    expect(forkHistory.changeNames).toEqual(['Start']);
  });

  it("a linked worktree has the repository's history and name, with any default branch name", async () => {
    repo.git('remote', 'remove', 'origin');
    repo.git('branch', '-m', 'production');
    repo.pr(1, 'Published');
    repo.branch('secret');
    repo.commit('Unpublished');
    repo.checkout('production');
    const path = join(createTempDirectory(), 'elsewhere');
    repo.git('worktree', 'add', path, 'secret');
    const [linked, main] = [await readTestHistory({ path }), await readTestHistory(repo)];
    expect(linked.changeNames).toEqual(['Start', 1]);
    expect(linked.project.name).toBe(main.project.name);
  });

  it('resolves SHA-256 hashes in cherry-picks and reverts', async () => {
    const path = createTempDirectory();
    repo.git('init', '--object-format=sha256', '--initial-branch=main', path);
    const sha256Repo = new Repo(path);
    const start = sha256Repo.commit('Start');
    const fix = sha256Repo.commit('Stop the leak', { files: { a: '1' } });
    sha256Repo.tag('v1.1.0');
    sha256Repo.commit(`Leak again\n\nThis reverts commit ${fix}.`);
    sha256Repo.tag('v1.2.0');
    sha256Repo.branch('release-1.0', start);
    sha256Repo.commit(`Plug it\n\n(cherry picked from commit ${fix})`);
    sha256Repo.tag('v1.0.1');
    expect(fix).toHaveLength(64);
    expect((await readTestHistory(sha256Repo)).getTagsContaining('Stop the leak')).toEqual(['v1.0.1', 'v1.1.0']);
  });
});
