import { expect, it } from 'vitest';
import { runCli } from './support/cli.ts';
import { formatNoteBlock, Repo } from './support/repo.ts';

/** Runs the Markdown export and replaces each link with its label. */
async function exportMarkdown(repo: Repo, ...args: string[]) {
  const { status, stdout, stderr } = await runCli(['export', '--format', 'markdown', ...args], { cwd: repo.path });
  expect(status, stderr).toBe(0);
  return stdout.replace(/\[([^\]]+)\]\(https:[^)]+\)/g, '$1');
}

const createNoteOptions = (note: string, ...commands: string[]) => ({
  body: [formatNoteBlock(note), ...commands].join('\n'),
});

function createTwoBranchRepo() {
  const repo = new Repo();
  repo.commit('Start');
  repo.pr(1, 'First', createNoteOptions('The first note.', '/kind feature'));
  repo.tag('v1.0.0');
  repo.pr(2, 'Second', createNoteOptions('Evicts below <10% of {disk}.\n\n    limit: 10', '/kind bug', '/sig node'));
  repo.pr(3, 'Third', createNoteOptions('A new flag.', '/kind feature', '/kind bug'));
  repo.tag('v1.1.0-rc.1');
  repo.pr(4, 'Fourth', createNoteOptions('ACTION REQUIRED: rename the key.', '/kind feature'));
  repo.pr(5, 'Fifth', createNoteOptions('Never shipped.'));
  repo.pr(6, 'Revert "Fifth"', { body: 'Reverts example/widget#5', branch: 'revert-5-topic-5' });
  repo.pr(7, 'Seventh', createNoteOptions('NONE'));
  repo.tag('v1.1.0');
  repo.pr(8, 'Eighth', createNoteOptions('In a candidate.', '/kind feature'));
  repo.tag('v1.2.0-rc.1');
  repo.pr(9, 'Ninth', createNoteOptions('After the cut.', '/kind bug'));
  repo.branch('release-1.0', 'v1.0.0');
  repo.pr(10, 'Automated cherry pick of #3', { branch: 'automated-cherry-pick-of-#3-upstream-release-1.0' });
  repo.pr(11, 'Automated cherry pick of #9', { branch: 'automated-cherry-pick-of-#9-upstream-release-1.0' });
  repo.pr(12, 'Pin <T> on this branch');
  repo.tag('v1.0.1');
  repo.checkout('main');
  return repo;
}

it('writes one release, listing each change once and omitting reverted ones', async () => {
  expect(await exportMarkdown(createTwoBranchRepo(), '--to', 'v1.1.0')).toMatchInlineSnapshot(`
    "# v1.1.0

    Released on 2020-01-02. Changes since v1.0.0.

    ## Urgent Upgrade Notes

    - ACTION REQUIRED: rename the key. (#4, @contributor)

    ## Changes by Kind

    ### Feature

    - A new flag. (#3, @contributor)

    ### Bug

    - Evicts below &lt;10% of {disk}.

      \`\`\`
      limit: 10
      \`\`\`

      (#2, @contributor) [SIG Node]
    "
  `);
});

it('writes an upgrade', async () => {
  expect(await exportMarkdown(createTwoBranchRepo(), '--from', 'v1.0.1', '--to', 'v1.1.0')).toMatchInlineSnapshot(`
    "# Upgrade from v1.0.1 to v1.1.0

    > **v1.1.0 lacks 1 fix that v1.0.1 has.** No release loses none yet.

    ## Urgent Upgrade Notes

    - ACTION REQUIRED: rename the key. (#4, @contributor)

    ## Changes by Kind

    ### Bug

    - Evicts below &lt;10% of {disk}.

      \`\`\`
      limit: 10
      \`\`\`

      (#2, @contributor) [SIG Node]

    Not listed: 1 other change in v1.1.0.

    ## Lost

    In v1.0.1, but not in v1.1.0.

    - After the cut. (#9, @contributor) (in no later release yet)

    ## Only on Your Line

    Made on the branch of v1.0.1 with no known original, so v1.1.0 may have an equivalent.

    - Pin &lt;T> on this branch (#12, @contributor)

    ## Already Running

    New in v1.1.0, but backported to v1.0.1.

    - A new flag. (#3, @contributor)
    "
  `);
});

it('writes the whole changelog, omitting prereleases that a final release includes', async () => {
  const changelog = await exportMarkdown(createTwoBranchRepo());
  expect(changelog.match(/^# .*|(?<=\()#\d+/gm)?.join(' ')).toMatchInlineSnapshot(
    `"# Unreleased #9 # v1.2.0-rc.1 #8 # v1.1.0 #4 #3 #2 # v1.0.1 #10 #11 # v1.0.0 #1"`,
  );
});

it('lists titles for a project without release notes', async () => {
  const repo = new Repo();
  repo.commit('feat: take a List<T> (#1)');
  repo.tag('v1.0.0');
  expect(await exportMarkdown(repo, '--to', 'v1.0.0')).toMatch(/^- .*take a List&lt;T> \(#1, Test Maintainer\)$/im);
});

it('names the earlier release that already contains a change', async () => {
  const repo = new Repo();
  repo.commit('Start');
  repo.tag('v1.0.0');
  repo.pr(1, 'Fix', createNoteOptions('A fix.'));
  repo.branch('release-1.0', 'v1.0.0');
  repo.pr(2, 'Automated cherry pick of #1', { branch: 'automated-cherry-pick-of-#1-upstream-release-1.0' });
  repo.tag('v1.0.1');
  repo.checkout('main');
  repo.commit('Prepare');
  repo.tag('v1.1.0');
  expect(await exportMarkdown(repo, '--to', 'v1.1.0')).toContain('- A fix. (#1, @contributor) (already in v1.0.1)\n');
});
