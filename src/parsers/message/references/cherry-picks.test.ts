import { describe, expect, test } from 'vitest';
import { parseMessage, parsePullRequest } from '../parse-message.ts';

const context = { repository: 'example/widget' };
const parsePr = (title: string, body = '', branch = 'topic') => parsePullRequest({ title, body, branch }, context);
const EMPTY_TARGETS = { prs: [], commits: [], titles: [] };

describe('cherry-picks', () => {
  test.each([
    ['automated-cherry-pick-of-#11-#12-upstream-release-1.2', [11, 12]],
    ['backport-11-to-1.x', [11]],
    ['cherry-pick-11-to-release-1.2', [11]],
    ['auto-backport-of-pr-11-on-v1.2.x', [11]],
    ['mergify/bp/release/1.2/pr-11', [11]],
    ['backport/1.x/pr-11_pr-12', [11, 12]],
    ['manual-cherrypick-4321', [4321]],
    ['cherry-pick-1.2', []],
    ['cherry-pick-to-12', []],
    ['backport-2024-01-fixes', []],
  ])('from the branch %s', (branch, prs) => {
    expect(parsePr('A title', '', branch).picks).toEqual({ ...EMPTY_TARGETS, prs });
  });

  test.each([
    ['Automated cherry pick of #11 #12 #1…', [11, 12]],
    ['Automated cherry pick of #11: Fix #5: the leak #12: Another', [11, 12]],
    ['[1.2] Manual cherrypick of #11 and #12 to fix #5', [11, 12]],
    ['Backport #11 to 1.x', [11]],
    ['Backport PR #11 on branch 1.x (Stop the leak)', [11]],
    ['Stop the leak (backport #11)', [11]],
    ['Backport the leak fix from #11 to 1.2', [11]],
    ['[release-1.2] Stop the leak (#11)', [11]],
    ['Stop the leak (#11)', []],
    ['Fix the cherry-pick #11 broke', []],
    ['Update the SDK (v0.6.0)', []],
  ])('from the title %j', (title, prs) => {
    expect(parsePr(title).picks).toEqual({ ...EMPTY_TARGETS, prs });
  });

  test.each([
    ['Cherry pick of #11 #12 on release-1.2.\n\n#11: One\n#12: Two', [11, 12]],
    ['This is an automated cherry-pick of #11', [11]],
    ['This is an automatic backport of pull request #11 done by a bot.', [11]],
    ['This PR backports https://github.com/example/widget/pull/11, which fixes #5.', [11]],
    ['Backport of:\n- #11\n- #12', [11, 12]],
    ['It stops the leak by cherry-picking #11.', [11]],
    ['1.2 edition of #11', [11]],
    ['Cherry-picks other/tool#11', []],
    ['This needs a cherry-pick of #11.', []],
    ["We can't just cherry-pick #11.", []],
    ['Once this is in, cherry-pick #11 too.', []],
    ['Later we will have to\nbackport #11 as well.', []],
    ['We could fix it by backporting #11.', []],
    ['- [ ] Backport #11', []],
    ['Cherry-pick #11?', []],
    ['Backported in #11', []],
    ['> Cherry pick of #11', []],
  ])('from the body %j', (body, prs) => {
    expect(parsePr('A title', body).picks).toEqual({ ...EMPTY_TARGETS, prs });
  });

  test('from the body list if the title has no PR numbers', () => {
    expect(parsePr('Cherry-pick batch', '#11: One\n#12: Two').picks.prs).toEqual([11, 12]);
  });

  test('from the line that git cherry-pick -x adds', () => {
    expect(parsePr('A title', '(cherry picked from commit ABC1234def)').picks.commits).toEqual(['abc1234def']);
  });

  test.each([
    '[release-1.2] Stop the leak',
    '[Backport 1.x] Stop the leak',
    '1.2: Stop the leak',
    'Stop the leak [backport]',
  ])('by the title in %j', (title) => {
    expect(parsePr(title).picks).toEqual({ ...EMPTY_TARGETS, titles: ['Stop the leak'] });
  });

  test('from the earlier PR numbers of a squash merge, which remain mentions', () => {
    expect(parseMessage('Stop the leak (#12) (#34)', context)).toMatchObject({
      picks: { prs: [12] },
      mentions: ['#12'],
    });
  });
});

describe('reverts', () => {
  test.each([
    ['Revert "Stop the leak"', 'Reverts older/name#11', { prs: [11], titles: ['Stop the leak'] }],
    ['Revert "Stop the leak (#11)"', '', { prs: [11], titles: ['Stop the leak (#11)'] }],
    ['Revert "Revert "Stop the leak (#11)""', '', { titles: ['Revert "Stop the leak (#11)"'] }],
    ['Reapply "Stop the leak"', '', { titles: ['Revert "Stop the leak"'] }],
    ['Revert "Stop the le…', '', { titles: ['Stop the le…'] }],
    ['Revert "Merge pull request #11 from a/b"', '', { prs: [11], titles: ['Merge pull request #11 from a/b'] }],
    ['Undo it', 'This reverts commit abc1234, reversing\nchanges made to def5678.', { commits: ['abc1234'] }],
    ['Undo it', 'This reverts merge request !11', { prs: [11] }],
    ['Manually revert #11 and #12', '', { prs: [11, 12] }],
    ['Fix the freeze by reverting #11', '', { prs: [11] }],
    ['revert: stop the leak', 'Refs: abc1234, def5678', { commits: ['abc1234', 'def5678'] }],
    ['Revert stop the leak', '', { titles: ['stop the leak'] }],
    ['Partially revert #11', 'This reverts commit abc1234.', {}],
    ['Tidy up', 'This partially reverts #11.', {}],
    ['Tidy up', 'We may have to revert #11. It was reverted in #12.', {}],
  ])('%j with %j', (title, body, expected) => {
    expect(parsePr(title, body).reverts).toEqual({ ...EMPTY_TARGETS, ...expected });
  });

  test('the revert of a backport is not a backport', () => {
    const title = 'Automated cherry pick of #11: Stop the leak';
    for (const branch of ['revert-20-automated-cherry-pick-of-#11-upstream-release-1.2', 'undo']) {
      const message = parsePr(`Revert "${title}"`, 'Reverts example/widget#20', branch);
      expect(message.picks).toEqual(EMPTY_TARGETS);
      expect(message.reverts).toEqual({ ...EMPTY_TARGETS, prs: [20], titles: [title] });
    }
  });

  test('the backport of a revert is a backport', () => {
    expect(parsePr('Automated cherry pick of #20: Revert #11: Stop the leak').picks.prs).toEqual([20]);
    expect(parsePr('Revert "Stop the leak"', '', 'automated-cherry-pick-of-#20-release-1.2').picks.prs).toEqual([20]);
    expect(parsePr('[1.x] Revert "Stop the leak"').picks.titles).toEqual(['Revert "Stop the leak"']);
  });
});
