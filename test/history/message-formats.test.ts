import { expect, it } from 'vitest';
import { readTestHistory } from '../support/history.ts';
import { Repo } from '../support/repo.ts';

/** Creates a squash-only repository with fix #10 in v1.1.0. `commitMessage` replaces HASH and SHORT with its hash. */
function createRepoWithFix() {
  const repo = new Repo();
  repo.commit('Start');
  repo.tag('v1.0.0');
  const fix = repo.commit('fix(proxy): stop the leak (#10)');
  repo.tag('v1.1.0');
  const commitMessage = (message: string) =>
    repo.commit(message.replace('HASH', fix).replace('SHORT', fix.slice(0, 10)));
  return { repo, commitMessage };
}

it.each([
  'fix(proxy): stop the leak (#10)',
  'fix(proxy): stop the leak (#10) (#20)',
  '[1.0] fix(proxy): stop the leak (#20)',
  'fix(proxy): stop the leak (#10) [skip ci]',
  'fix(proxy): stop the leak (PR #10)',
  'fix(proxy): stop the leak (#20)\n\n(cherry picked from commit 0123abc4567)',
  '[v1.0.x] fix(proxy): stop the leak (GH-10) (GH-20)',
  '[Backport release-1.0] fix(proxy): stop the leak (#20)',
  '[release/1.0 backport] fix(proxy): stop the leak (#20)',
  'release-1.0: fix(proxy): stop the leak (#20)',
  'fix(proxy): stop the leak (cherry-pick #10 for 1.0) (#20)',
  'fix(proxy): stop the leak (backport of #10) (#20)',
  'fix(proxy): stop the leak [backport 1.0] (#20)',
  'Backport of fix(proxy): stop the leak into release/1.0.x (#20)',
  'Backport "fix(proxy): stop the leak" to 1.0 (#20)',
  'chore: backport #10 to 1.0 (#20)',
  'Plug it (#20)\n\nBackport of #10',
  'Plug it (#20)\n\nBackport-of: #10',
  'Plug it (#20)\n\nBackport HASH from #10.',
  'Plug it (#20)\n\nThis is an automated cherry-pick of #10',
  'Plug it (#20)\n\nThis is an automatic backport of pull request #10 done by a bot.',
  'Plug it (#20)\n\nBackports https://github.com/example/widget/pull/10',
  'Plug it (#20)\n\nBackport 1/1 commits from #10.',
  'Plug it\n\nBackport of HASH from main.',
  'Plug it\n\n(cherry-picked from commit SHORT)',
  'Plug it\n\n(backported from commit HASH)',
  'Plug it\n\ncommit HASH upstream.',
  'Plug it\n\n[ Upstream commit HASH ]',
])('detects a backport in %j', async (message) => {
  const { repo, commitMessage } = createRepoWithFix();
  repo.branch('release-1.0', 'v1.0.0');
  commitMessage(message);
  repo.tag('v1.0.1');
  expect((await readTestHistory(repo)).getUpgrade('v1.0.1', 'v1.1.0')).toEqual({ alreadyRunning: [10] });
});

const REVERTS = [
  'Revert "fix(proxy): stop the leak (#10)"',
  'Revert "fix(proxy): stop the leak" (#20)',
  'Revert "fix(proxy): stop the leak (#10)" (#20)',
  'Revert "fix(proxy): stop the leak (#10)" because it hangs (#20)',
  "Revert 'fix(proxy): stop the leak' (#20)",
  'Revert fix(proxy): stop the leak (#10)',
  'revert: fix(proxy): stop the leak (#10)',
  'revert: fix(proxy): stop the leak (#10) (#20)',
  'revert: "fix(proxy): stop the leak (#10)" (#20)',
  'revert(proxy): stop the leak (#20)\n\nRefs: SHORT',
  'chore: revert "fix(proxy): stop the leak (#10)" (#20)',
  'fix: revert #10 (#20)',
  '[1.1] Revert "fix(proxy): stop the leak" (#20)',
  'Leak again (#20)\n\nThis reverts commit HASH.',
  'Leak again (#20)\n\nThis reverts commit\nHASH.',
  'Leak again (#20)\n\nReverts: #10',
  'Leak again (#20)\n\nThis reverts https://github.com/example/widget/pull/10.',
];

it.each(['main', 'release-1.1'].flatMap((branch) => REVERTS.map((message) => [branch, message])))(
  'detects a revert on %s in %j',
  async (branch, message) => {
    const { repo, commitMessage } = createRepoWithFix();
    if (branch !== 'main') repo.branch(branch);
    commitMessage(message);
    repo.tag('v1.1.1');
    const history = await readTestHistory(repo);
    expect(history.getTagsContaining(10)).toEqual(['v1.1.0']);
    expect(history.change(10).backports).toEqual([]);
    expect(history.getUpgrade('v1.0.0', 'v1.1.1')).toEqual({});
  },
);

it.each([
  'Revert to polling when the watch fails (#20)',
  'fix: revert the timeout to 5s, as before #10 (#20)',
  'Mend the leak fix (#20)\n\nThe alternative was to revert #10.',
  'Bump gadget (#20)\n\nReverts other/gadget#10',
  'Mend it (#20)\n\n* Revert "fix(proxy): stop the leak (#10)"\n\nThis reverts commit HASH.\n\n* Reapply "fix(proxy): stop the leak (#10)"\n\nThis reverts commit 0123abc4567.',
])('detects no revert in %j', async (message) => {
  const { repo, commitMessage } = createRepoWithFix();
  commitMessage(message);
  repo.tag('v1.1.1');
  expect((await readTestHistory(repo)).getTagsContaining(10)).toEqual(['v1.1.0', 'v1.1.1']);
});

it.each([
  ['[1.0] fix(proxy): stop the leak (#20)', 'Revert "fix(proxy): stop the leak" (#30)'],
  ['[1.0] fix(proxy): stop the leak (#20)', '[1.0] Revert "fix(proxy): stop the leak" (#30)'],
  ['[1.0] fix(proxy): stop the leak (#20)', 'Revert "[1.0] fix(proxy): stop the leak" (#30)'],
  ['fix(proxy): stop the leak (#10) (#20)', 'Revert "fix(proxy): stop the leak (#10) (#20)"'],
  ['fix(proxy): stop the leak (#10)', 'Revert "fix(proxy): stop the leak (#10)" (#30)'],
])('the backport %j is reverted only on its line by %j', async (backport, revert) => {
  const { repo, commitMessage } = createRepoWithFix();
  repo.branch('release-1.0', 'v1.0.0');
  commitMessage(backport);
  repo.tag('v1.0.1');
  commitMessage(revert);
  repo.tag('v1.0.2');
  const history = await readTestHistory(repo);
  expect(history.getTagsContaining(10)).toEqual(['v1.0.1', 'v1.1.0']);
  expect(history.getUpgrade('v1.0.2', 'v1.1.0')).toEqual({ gained: [10] });
});
