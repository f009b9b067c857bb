import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { mergeBackport } from '../support/history.ts';
import { readTestNotes, releaseWithChangelog } from '../support/notes.ts';
import { formatNoteBlock, Repo } from '../support/repo.ts';

function createRepo() {
  const repo = new Repo();
  repo.commit('Start');
  repo.tag('v1.0.0');
  return repo;
}

test('a section is the announcement, and only security fixes and urgent changes move up', async () => {
  const repo = createRepo();
  repo.pr(1, 'dial: wip');
  repo.pr(2, 'Oil the hinge', { body: formatNoteBlock('The hinge is oiled.') });
  repo.pr(3, 'Fix CVE-2099-0001 in the pump', { files: { 'pump.c': '' } });
  repo.pr(4, 'Rename a key', { body: formatNoteBlock('ACTION REQUIRED: rename the key.') });
  repo.pr(5, 'Archive CVE-2099-0002', { files: { 'docs/security.md': '' } });
  repo.pr(6, 'Update module left-pad to v2.1.0 [SECURITY]');
  repo.commit('Merge pull request from GHSA-aaaa-bbbb-cccc');
  const entry = '- The dial turns left. (#1, @ada) [SIG Front Panel]';
  releaseWithChangelog(
    repo,
    'v1.1.0',
    `## 1.1.0\n\nA small release.\n\n### Features\n\n${entry}\n- No merge has this.\n`,
  );

  const { announce, getNoteRows, getNames, change } = await readTestNotes(repo);
  expect(getNoteRows('v1.1.0')).toEqual([
    ['Fix CVE-2099-0001 in the pump', 3],
    ['ACTION REQUIRED: rename the key.', 4],
    ['The dial turns left.', 1],
    ['No merge has this.'],
  ]);
  const { introduction, notes, otherEntries } = announce('v1.1.0');
  expect(introduction).toBe('A small release.');
  expect(notes[2]).toMatchObject({ source: 'changelog', kinds: ['feature'], sigs: ['front-panel'], authors: ['@ada'] });
  expect(getNames(otherEntries.map((other) => other.change))).toEqual([
    2,
    5,
    6,
    expect.stringContaining('GHSA'),
    'Update the changelog',
  ]);
  expect(change(1)).toMatchObject({ note: 'The dial turns left.', kinds: ['feature'], sigSource: 'stated' });
  expect(change(5)).toMatchObject({ security: false, cves: [] });
});

test('of the notes of a change that moves up, only the urgent one does', async () => {
  const repo = createRepo();
  repo.commit('Rework the dial (#1)\n\n* feat!: rename the key\n\n* fix: align the label');
  releaseWithChangelog(repo, 'v1.1.0', '## 1.1.0\n\n- A hinge.\n');
  const { getNoteRows, change } = await readTestNotes(repo);
  expect(change(1).notes).toHaveLength(2);
  expect(getNoteRows('v1.1.0')).toEqual([['rename the key', 1], ['A hinge.']]);
});

test('a final covers its prereleases, each note once and in its latest wording', async () => {
  const repo = createRepo();
  repo.pr(1, 'One');
  repo.pr(2, 'Two');
  const beta = '## 1.1.0b1\n\n- A dial. (#1)\n- A hinge. (#2)\n- Unlinked words.\n';
  releaseWithChangelog(repo, 'v1.1.0-beta.1', beta);
  releaseWithChangelog(repo, 'v1.1.0', `## 1.1\n\n- A brass dial. (#1)\n- Unlinked words.\n\n${beta}`);

  const { getNoteRows, change } = await readTestNotes(repo);
  expect(getNoteRows('v1.1.0')).toEqual([['A brass dial.', 1], ['Unlinked words.'], ['A hinge.', 2]]);
  expect(getNoteRows('v1.1.0-beta.1')[0]).toEqual(['A dial.', 1]);
  expect(change(1).note).toBe('A brass dial.');
});

test('without a section, notes serve, and titles where most changes say nothing', async () => {
  const repo = createRepo();
  repo.pr(1, 'One', { body: formatNoteBlock('A dial.') });
  repo.pr(2, 'Two');
  repo.pr(3, 'Three', { body: formatNoteBlock('NONE') });
  releaseWithChangelog(repo, 'v1.1.0', '## 1.1.0\n\nSee https://example.org/notes for the changes.\n');
  repo.pr(4, 'Use <T> everywhere');
  repo.tag('v1.2.0');

  const { getNoteRows } = await readTestNotes(repo);
  expect(getNoteRows('v1.1.0')).toEqual([['A dial.', 1]]);
  expect(getNoteRows('v1.2.0')).toEqual([['Use &lt;T> everywhere', 4]]);
});

test('links by commit, issue, added line and wording, and leaves a doubtful note unlinked', async () => {
  const repo = createRepo();
  const hash = repo.commit('Tune');
  repo.pr(2, 'Second', { body: 'Fixes #90' });
  const line = '- Empty baskets no longer crash checkout.\n';
  repo.pr(3, 'Third', { files: { 'CHANGELOG.md': `## Unreleased\n\n${line}`, 'basket.js': '' } });
  repo.pr(4, 'Support compressed archives in the importer');
  repo.pr(5, 'Speed up the left panel renderer');
  repo.pr(6, 'Speed up the right panel renderer');
  const lines = [`Tuned. (${hash.slice(0, 12)})`, 'Solved. (#90)', 'The importer supports compressed archives.'];
  const list = [...lines, 'Speed up the panel renderer.'].map((text) => `- ${text}\n`).join('');
  releaseWithChangelog(repo, 'v1.1.0', `## 1.1.0\n\n${line}${list}`);

  const { getNoteRows, announce } = await readTestNotes(repo);
  expect(getNoteRows('v1.1.0').map((row) => row.slice(1))).toEqual([[3], ['Tune'], [2], [4], []]);
  expect(announce('v1.1.0').notes[2]?.references).toEqual(['#90']);
});

test('of the changes that mention its issue, a note links the one whose title matches its first sentence', async () => {
  const repo = createRepo();
  repo.pr(1, 'Keep the left dial steady when the pump starts', { body: 'Part of #90' });
  repo.pr(2, 'Keep the right dial steady when the pump starts', { body: 'Part of #90' });
  const details =
    'Operators saw readings jump across several gauges during cold mornings, mostly beside older boilers.';
  releaseWithChangelog(repo, 'v1.1.0', `## 1.1.0\n\n- Keep the right dial steady (#90)\n  ${details}\n`);
  expect((await readTestNotes(repo)).announce('v1.1.0').notes).toMatchObject([{ changes: ['2'] }]);
});

test('the commit that adds a heading in the form of a list item is no source of its notes', async () => {
  const repo = createRepo();
  const text = '* 1.1.0 (2020-01-02)\n\n  * Empty baskets no longer crash checkout.\n';
  repo.commit('Ship it', { files: { 'CHANGELOG.md': text, 'client.js': '' } });
  repo.tag('v1.1.0');
  expect((await readTestNotes(repo)).getNoteRows('v1.1.0')).toEqual([['Empty baskets no longer crash checkout.']]);
});

test('a second file of a release gives its introduction, or is named in the summary', async () => {
  const repo = new Repo();
  const files = {
    'CHANGELOG.md': '## 1.0.0\n\n- A dial.\n',
    'docs/releases/1.0.0.md': '# 1.0.0\n\nOur first release.\n',
    'docs/changes.md': '## 1.0.0\n\n- Another list.\n',
  };
  repo.commit('Start', { files });
  repo.tag('v1.0.0');
  const { announce, reported } = await readTestNotes(repo);
  expect(announce('v1.0.0')).toMatchObject({ introduction: 'Our first release.', notes: [{ text: 'A dial.' }] });
  expect(reported.skipped['changelog sections of a release that another file describes']).toEqual([
    '1.0.0 in docs/changes.md',
  ]);
});

test('an old section does not join a release through the version of an alias', async () => {
  const repo = new Repo();
  repo.commit('Start', { files: { 'CHANGELOG.md': '## 1.2.0\n\n- New.\n\n## 0.2.0\n\n- Ancient.\n' } });
  for (const minor of [0, 1, 2]) {
    repo.commit('Tune', { files: { 'api/api.go': String(minor) } });
    repo.tag(`v1.${minor}.0`);
    repo.tag(`api/v0.${minor}.0`);
  }
  repo.commit('Tune again');
  repo.tag('v1.3.0');
  const { getNoteRows, releases } = await readTestNotes(repo);
  expect(releases.find(({ tag }) => tag === 'api/v0.2.0')?.aliasOf).toBe('v1.2.0');
  expect(getNoteRows('v1.2.0')).toEqual([['New.']]);
});

test.each([
  ['utf16le', '\uFEFF', 'Café mode.', undefined],
  ['latin1', '', 'Caf\uFFFD mode.', ['CHANGELOG.md']],
] as const)('reads a changelog in %s, and names it if characters are lost', async (encoding, bom, text, skipped) => {
  const repo = createRepo();
  writeFileSync(join(repo.path, 'CHANGELOG.md'), `${bom}## 1.1.0\r\n\r\n- Café mode.\r\n- A dial.`, encoding);
  repo.git('add', 'CHANGELOG.md');
  repo.git('commit', '--message', 'Update the changelog');
  repo.tag('v1.1.0');
  const { getNoteRows, reported } = await readTestNotes(repo);
  expect(getNoteRows('v1.1.0')).toEqual([[text], ['A dial.']]);
  expect(reported.skipped['characters that are not UTF-8 in changelogs and note fragments']).toEqual(skipped);
});

function createRepoWithReleaseBranch() {
  const repo = new Repo();
  releaseWithChangelog(repo, 'v1.0.0', '## 1.0.0\n\n- First.\n');
  repo.pr(1, 'One', { files: { 'changelog/1.bugfix.md': 'A fragment.' } });
  repo.branch('release-1.0', 'v1.0.0');
  mergeBackport(repo, 2, [1]);
  releaseWithChangelog(repo, 'v1.0.1', '## 1.0.1\n\n- Patched. (#1)\n\n## 1.0.0\n\n- An old wording.\n');
  repo.checkout('main');
  return repo;
}

describe('a section that only a release branch has', () => {
  test('is read', async () => {
    const { getNoteRows } = await readTestNotes(createRepoWithReleaseBranch());
    expect([getNoteRows('v1.0.0'), getNoteRows('v1.0.1')]).toEqual([[['First.']], [['Patched.', 1]]]);
  });

  test('is fetched by a blobless clone in one request, with the fragments', async () => {
    const path = createRepoWithReleaseBranch().partialClone('blob:none');
    const countPacks = () => readdirSync(join(path, 'objects/pack')).filter((name) => name.endsWith('.pack')).length;
    const packCount = countPacks();
    const { getNoteRows, change, reported } = await readTestNotes({ path });
    expect([getNoteRows('v1.0.1'), change(1).note]).toEqual([[['Patched.', 1]], 'A fragment.']);
    expect([countPacks() - packCount, reported.warnings]).toEqual([1, []]);
  });

  test('gives one warning if it cannot be fetched', async () => {
    const repo = createRepoWithReleaseBranch();
    const path = repo.partialClone('blob:none');
    repo.git(`--git-dir=${path}`, 'remote', 'set-url', 'origin', join(path, 'absent'));
    const { release, reported } = await readTestNotes({ path });
    expect(release('v1.0.1').section).toBeNull();
    expect(reported.warnings).toEqual([expect.stringContaining('lacks 2 of its changelogs and note fragments')]);
  });
});

test('a section without a tag is unreleased or skipped, and an unpushed one stays out', async () => {
  const repo = createRepo();
  repo.commit('Draft', { files: { 'CHANGELOG.md': '## 1.1.0\n\n- Soon.\n\n## 0.9.0\n\n- Never tagged.\n' } });
  repo.git('update-ref', 'refs/remotes/origin/main', 'HEAD');
  repo.commit('Local', { files: { 'CHANGELOG.md': '## 1.1.0\n\n- Secret.\n' } });

  const { getNoteRows, reported } = await readTestNotes(repo);
  expect(getNoteRows('unreleased')).toEqual([['Soon.']]);
  expect(reported.skipped).toMatchObject({
    'changelog sections without a tag': ['0.9.0 in CHANGELOG.md'],
    'changelog versions without a tag, shown as unreleased': ['1.1.0 in CHANGELOG.md'],
  });
});

test("each package's changelog goes to its own tags", async () => {
  const repo = new Repo();
  for (const name of ['dial', 'hinge'])
    releaseWithChangelog(repo, `${name}@1.0.0`, `## 1.0.0\n\n- About the ${name}.\n`, `packages/${name}/CHANGELOG.md`);
  const { getNoteRows } = await readTestNotes(repo);
  expect([getNoteRows('dial@1.0.0'), getNoteRows('hinge@1.0.0')]).toEqual([
    [['About the dial.']],
    [['About the hinge.']],
  ]);
});

test('packages that share their tags have one joined section, unless the root has its own', async () => {
  const repo = new Repo();
  const text = (name: string) => `## 1.1.0\n\n- More ${name}.\n\n## 1.0.0\n\n- New ${name}.\n`;
  const parts = Object.fromEntries(['dial', 'guides', 'hinge'].map((name) => [`${name}/CHANGELOG.md`, text(name)]));
  repo.commit('Start', { files: parts });
  repo.tag('v1.0.0');
  releaseWithChangelog(repo, 'v1.1.0', '## 1.1.0\n\n- Everything.\n');
  const { getNoteRows } = await readTestNotes(repo);
  expect(getNoteRows('v1.0.0').flat().sort()).toEqual(['New dial.', 'New guides.', 'New hinge.']);
  expect(getNoteRows('v1.1.0')).toEqual([['Everything.']]);
});

test('"changelogs" names files or turns reading off', async () => {
  const repo = new Repo();
  const files = { 'CHANGELOG.md': '## 1.0.0\n\n- Found.\n', 'docs/diary.md': '## 1.0.0\n\n- Named.\n' };
  repo.commit('Start', { files });
  repo.tag('v1.0.0');
  expect((await readTestNotes(repo, { changelogs: ['docs/*.md'] })).getNoteRows('v1.0.0')).toEqual([['Named.']]);
  expect((await readTestNotes(repo, { changelogs: false })).release('v1.0.0').section).toBeNull();
  await expect(readTestNotes(repo, { changelogs: ['NEWS'] })).rejects.toThrow('"changelogs" names NEWS');
});

test('a fragment is the note of the merge that added it, also after an edit and its deletion', async () => {
  const repo = createRepo();
  const formatChangeset = (text: string) => `---\nwidget: patch\n---\n\n${text}\n`;
  repo.pr(1, 'One', { files: { '.changeset/a.md': formatChangeset('The dial turns lfet again.'), 'a.js': '' } });
  repo.pr(2, 'Two', { files: { '.changeset/a.md': formatChangeset('The dial turns left again.') } });
  repo.git('rm', '--quiet', '.changeset/a.md');
  releaseWithChangelog(repo, 'v1.0.1', '## 1.0.1\n\n- The dial now turns left again.\n');
  repo.pr(3, 'Three', { files: { 'news/7.feature.md': 'A hinge.', 'news/7.bugfix.md': 'No squeak.' } });
  repo.pr(4, 'Four', { files: { '.changeset/empty.md': '---\n---\n', '.changeset/bad.md': 'No front matter' } });

  const { getNoteRows, change, announce, reported } = await readTestNotes(repo);
  expect(getNoteRows('v1.0.1')).toEqual([['The dial now turns left again.', 1]]);
  expect(change(1)).toMatchObject({ note: 'The dial now turns left again.', notes: [{ source: 'changelog' }] });
  expect([change(2).noteStatus, change(4).noteStatus]).toEqual(['missing', 'none']);
  expect(announce('unreleased').notes).toMatchObject([
    { text: 'A hinge.', kinds: ['feature'], source: 'fragment', changes: ['3'] },
    { text: 'No squeak.', kinds: ['bug'], source: 'fragment', changes: ['3'] },
  ]);
  expect(reported.skipped['note fragments that are invalid']).toEqual(['.changeset/bad.md:1']);
});

test("a ticket of another tracker is no forge reference, and a CVE's note skips the fix of another CVE", async () => {
  const repo = createRepo();
  repo.pr(1, 'Fixed CVE-2099-0001 in the dial');
  repo.pr(2, 'Fixed CVE-2099-0002 in the lever', { body: 'This also fixes CVE-2099-0001 for tests.' });
  const items = '* Fixed CVE-2099-0001.\n\n* Oiled the knob (:ticket:`77`).\n\n* Oiled the hinge (:issue:`78`).\n';
  releaseWithChangelog(repo, 'v1.1.0', `1.1.0\n=====\n\n${items}`, 'CHANGES.rst');

  const { notes } = (await readTestNotes(repo)).announce('v1.1.0');
  const getNote = (word: string) => notes.find(({ text }) => text.includes(word))!;
  expect([getNote('knob').references, getNote('hinge').references]).toEqual([[], ['#78']]);
  expect(getNote('CVE-2099-0001').changes).toEqual(['1']);
});
