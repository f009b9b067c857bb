import { describe, expect, it } from 'vitest';
import { getOwnNotes } from '../../src/history/notes/change-notes.ts';
import { getContributors } from '../../src/history/contributors.ts';
import { sanitizeMarkdown } from '../../src/markdown/sanitize-markdown.ts';
import { readTestHistory } from '../support/history.ts';
import { formatNoteBlock, Repo } from '../support/repo.ts';

async function readLastChange(addCommits: (repo: Repo) => unknown, settings = {}) {
  const repo = new Repo();
  repo.commit('Start');
  addCommits(repo);
  const history = await readTestHistory(repo, settings);
  const change = history.changes.at(-1);
  if (!change) throw new Error('The history has no change.');
  const notes = getOwnNotes(change).map(({ text, kinds, actionRequired, security }) =>
    [text, ...kinds, actionRequired && 'urgent', security && 'security'].filter(Boolean),
  );
  return { ...history, change, notes };
}

it.each([
  [
    'feat: read TOML\n\nWhy not.\n\nBREAKING CHANGE: INI files are ignored, so\nconvert yours.\nRefs: #4\nSigned-off-by: A',
    [['read TOML\n\nINI files are ignored, so\nconvert yours.', 'feature', 'urgent']],
  ],
  [
    'Read TOML\n\nBREAKING-CHANGE:\n\nRun:\n\n```sh\nconvert\n```\n\nCloses #4',
    [['Read TOML\n\nRun:\n\n```sh\nconvert\n```', 'urgent']],
  ],
  ['fix: round totals\n\nBREAKING CHANGE: none', [['round totals', 'bug']]],
  [
    'SHOP-41: Basket work (#1)\n\n* fix: round totals\n\n* feat: save baskets\n\n* chore: lint',
    [
      ['round totals', 'bug'],
      ['save baskets', 'feature'],
    ],
  ],
  [
    'feat: save baskets (#1)\n\n* fix: typo\n\n* refactor: drop INI\n\nBREAKING CHANGE: convert yours.\n\n* fix: lint',
    [
      ['save baskets', 'feature'],
      ['drop INI\n\nconvert yours.', 'cleanup', 'urgent'],
    ],
  ],
  ['Save baskets (#1)\n\n* first try\n\n* second try\n\n* fix: typo', []],
  ...['[SHOP-8] ', 'SHOP-8: ', 'SHOP-8 | ', '(SHOP-8) ', '🐛 ', ':bug: ', '[SHOP-8][ui] ⚠️ '].map(
    (decoration): [string, string[][]] => [`${decoration}fix!: drop INI`, [['drop INI', 'bug', 'urgent']]],
  ),
  ['kubelet: fix: drop INI', []],
  ['fix(wasm): handle reserved names', [['**wasm:** handle reserved names', 'bug']]],
  ['[BUGFIX] TSDB: close files', [['TSDB: close files', 'bug']]],
  [`Work\n\n${formatNoteBlock('[SECURITY] Escape labels.')}`, [['Escape labels.', 'security']]],
  [
    `Work\n\n${formatNoteBlock('[PERF] Cache labels\nper block.\n[CHANGE] Rename the flag.')}`,
    [
      ['Cache labels\nper block.', 'performance'],
      ['Rename the flag.', 'api-change'],
    ],
  ],
  [`Work\n\n${formatNoteBlock('[GCE] Resize disks.')}`, [['[GCE] Resize disks.']]],
  [
    'Work\n\n```release-note:bug\nClose files.\n```\n\n```release-note:feature\nRead TOML.\n```',
    [
      ['Close files.', 'bug'],
      ['Read TOML.', 'feature'],
    ],
  ],
])('reads the notes of %j', async (message, expected) => {
  expect((await readLastChange((repo) => repo.commit(message))).notes).toEqual(expected);
});

it.each([
  ['feat!: drop INI', [['drop INI', 'feature', 'urgent']]],
  ['fix: address review comments', []],
])('reads the commit %j inside a plainly titled pull request', async (inner, expected) => {
  expect((await readLastChange((repo) => repo.pr(1, 'Config work', { inner }))).notes).toEqual(expected);
});

it('gives a note to each commit that shares a trailer', async () => {
  const { notes } = await readLastChange((repo) => {
    for (const subject of ['refactor: split', 'fix: round totals', 'feat: save baskets'])
      repo.commit(`${subject} (#1)\n\nPR Close #1`);
  });
  expect(notes).toEqual([
    ['round totals', 'bug'],
    ['save baskets', 'feature'],
  ]);
});

it.each(['fix for CVE 2016-9063', 'Patch cve\u20112016\u20119063'])('reads the CVE id in %j', async (message) => {
  expect((await readLastChange((repo) => repo.commit(message))).change.cves).toEqual([{ id: 'CVE-2016-9063' }]);
});

it.each([
  ['Fix the crash (#12)\n\nSee merge request g/p!34', 34],
  ['Fix the crash (#12)', null],
])('reads %j on GitLab as mentioning issue 12', async (message, pr) => {
  const { change } = await readLastChange((repo) => repo.commit(message), { forge: { url: 'https://gitlab.com/g/p' } });
  expect(change).toMatchObject({ pr, mentions: ['#12'], backportOf: [] });
});

it('links only the mentions of accounts that the history knows', async () => {
  const { project } = await readLastChange((repo) => repo.pr(1, 'Work', { author: 'Tove' }));
  expect(sanitizeMarkdown('read @Input, says @tove', { dialect: 'markdown', forge: project.forge })).toBe(
    'read @Input, says [@tove](https://github.com/tove)',
  );
});

describe('credits', () => {
  const message = [
    'Save baskets (#1)\n',
    'Co-authored-by: Tove Marwick <tove@example.org>',
    'co-authored-by: Tove Marwick <tove@example.org>',
    'Co-authored-by: Old Name <author@example.org>',
    'Co-authored-by: Iris <7+iris-k@users.noreply.github.com>',
  ].join('\n');

  it('credits each co-author once, without an e-mail address', async () => {
    const { change, bodies } = await readLastChange((repo) => repo.commit(message, { author: 'Old Name' }));
    expect(getContributors([change]).map(({ author, authorIsLogin }) => [author, authorIsLogin])).toEqual([
      ['iris-k', true],
      ['Old Name', false],
      ['Tove Marwick', false],
    ]);
    expect(JSON.stringify([change, bodies.get('1')])).not.toContain('@');
  });

  it.each(['checkout', 'blobless clone'])('applies .mailmap in a %s', async (type) => {
    const repo = new Repo();
    repo.commit(message, { author: 'Old Name' });
    const mailmap = 'New Name <author@example.org>\nTove Lind <tove@example.org>\n';
    repo.commit('Add a mailmap', { files: { '.mailmap': mailmap } });
    const history = await readTestHistory(type === 'checkout' ? repo : { path: repo.partialClone('blob:none') });
    const { author, coAuthors } = history.change(1);
    expect([author, ...coAuthors.map((credit) => credit.author)]).toEqual(['New Name', 'Tove Lind', 'iris-k']);
  });
});
