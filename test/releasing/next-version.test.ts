// All repositories are invented.
import { expect, it } from 'vitest';
import { runCli } from '../support/cli.ts';
import { mergeBackport, mergeRevert } from '../support/history.ts';
import { formatNoteBlock, Repo } from '../support/repo.ts';

const runNextVersion = (repo, ...args) => runCli(['next-version', ...args], { cwd: repo.path });
const getNextTag = async (repo, ...args) => (await runNextVersion(repo, ...args)).stdout.trim();
const createChangeset = (name, frontMatter) => ({ [`.changeset/${name}.md`]: `---\n${frontMatter}\n---\nA note.` });

function createRepo(...tags) {
  const repo = new Repo();
  for (const tag of tags) {
    repo.commit(`feat!: prepare ${tag}`);
    repo.tag(tag);
  }
  return repo;
}

it.each([
  [['v1.2.3'], 'feat!: drop INI', 'v2.0.0'],
  [['0.2.3'], 'feat!: drop INI', '0.3.0'],
  [['v1.2.3'], `Rename\n\n${formatNoteBlock('ACTION REQUIRED: rename the key.')}`, 'v2.0.0'],
  [['widget-1_2_3'], 'feat: add fins', 'widget-1_3_0'],
  [['v1.9.0', 'v1.10.0'], 'Add fins', 'v1.10.1'],
  [['v1.2', 'v1.2.1'], 'feat: add fins', 'v1.3'],
  [['v1.2'], 'fix: align fins', 'v1.2.1'],
  [['v8', 'v9'], 'fix: align fins', 'v10'],
  [['v1.2.3', 'v1.3.0-rc.1'], 'fix: align fins', 'v1.3.0'],
  [['v1.2.3', 'v1.3.0-rc.1'], 'fix!: drop INI', 'v2.0.0'],
  [['v1.0.0-rc.1'], 'fix: align fins', 'v1.0.0'],
  [[], 'feat: add fins', 'v0.1.0'],
])('follows %j and %j with %s', async (tags, message, expected) => {
  const repo = createRepo(...tags);
  repo.commit(message);
  expect(await runNextVersion(repo)).toEqual({
    status: 0,
    stdout: `${expected}\n`,
    stderr: expect.stringMatching(`^${expected}: .+\\.\\n$`),
  });
  expect(repo.git('tag').split('\n')).not.toContain(expected);
});

it('ignores a reverted feature, and names the change that decides', async () => {
  const repo = createRepo('v1.0.0');
  repo.pr(1, 'feat: add fins');
  expect((await runNextVersion(repo)).stderr).toBe('v1.1.0: since v1.0.0, #1 "feat: add fins" is a feature.\n');
  mergeRevert(repo, 2, 1);
  expect(await getNextTag(repo)).toBe('v1.0.1');
});

it('keeps each release branch on its line, and the default branch off them', async () => {
  const repo = createRepo('v1.0.0');
  repo.branch('release-1.0');
  repo.commit('feat!: drop INI');
  repo.checkout('main');
  repo.commit('fix: align fins');
  expect([await getNextTag(repo, '--to', 'release-1.0'), await getNextTag(repo)]).toEqual(['v1.0.1', 'v1.1.0']);
  repo.branch('release-1.1');
  expect(await getNextTag(repo)).toBe('v1.1.0');
  repo.tag('v1.1.0');
  repo.branch('topic', 'release-1.0');
  repo.commit('feat: add wings');
  expect(await getNextTag(repo)).toBe('v1.0.1');
});

it("takes a backport's kind from its original on a branch for a major version", async () => {
  const repo = createRepo('v1.0.0', 'v2.0.0');
  repo.pr(5, 'Add fins', { body: `/kind feature\n${formatNoteBlock('Added fins.')}` });
  repo.branch('1.x', 'v1.0.0');
  mergeBackport(repo, 6, [5]);
  expect(await getNextTag(repo)).toBe('v1.1.0');
});

it('keeps a hotfix of an older tag on its line, and counts an older commit from its own day', async () => {
  const repo = createRepo('v1.0.0');
  const older = repo.commit('feat: add fins');
  repo.commit('Release');
  repo.tag('v1.1.0');
  repo.branch('hotfix', 'v1.0.0');
  repo.commit('feat: add wings');
  expect(await getNextTag(repo)).toBe('v1.0.1');
  expect(await runNextVersion(repo, '--to', older)).toMatchObject({
    stdout: 'v1.1.0\n',
    stderr: expect.stringContaining('v1.1.0 already exists'),
  });
});

it("follows each package's fragments, also after they are deleted", async () => {
  const repo = new Repo();
  const files = {
    'packages/widget/package.json': '{"name":"@acme/widget"}',
    'packages/cli/package.json': '{"name":"@acme/cli"}',
    'packages/idle/package.json': '{"name":"@acme/idle"}',
  };
  repo.commit('Start', { files });
  for (const tag of ['@acme/widget@0.4.0', '@acme/cli@2.0.0', '@acme/idle@1.0.0']) repo.tag(tag);
  repo.commit('fix: align (#1)', {
    files: { ...createChangeset('a', '"@acme/widget": major'), 'packages/widget/a': '' },
  });
  repo.commit('feat!: flags (#2)', { files: { ...createChangeset('b', '"@acme/cli": patch'), 'packages/cli/a': '' } });
  repo.git('rm', '-r', '.changeset');
  repo.commit('Version packages');
  expect(await getNextTag(repo)).toBe('@acme/widget@1.0.0');
  expect(await getNextTag(repo, '--package', 'cli')).toBe('@acme/cli@2.0.1');
  expect((await runNextVersion(repo, '--package', 'idle')).stderr).toContain('no changes since @acme/idle@1.0.0');
  expect(await runNextVersion(repo, '--package', 'nose')).toMatchObject({ status: 2, stdout: '' });
});

it('fetches the fragments that a blobless clone lacks', async () => {
  const repo = createRepo('v1.0.0');
  repo.commit('Fins', { files: createChangeset('a', 'widget: minor') });
  expect(await getNextTag({ path: repo.partialClone('blob:none') })).toBe('v1.1.0');
});

it('does not quote a withheld note in the reason', async () => {
  const repo = createRepo('v1.0.0');
  const files = { 'mergebook.yaml': 'maps: [maps]', 'maps/3.yaml': 'pr: 3\nreleasenote: { do_not_publish: true }' };
  repo.commit('feat: add the secret engine (#3)', { files });
  expect((await runNextVersion(repo)).stderr).toMatch(/^v1\.1\.0: (?!.*secret).*#3/);
});

it("reads the changelog's unreleased section", async () => {
  const repo = createRepo('v1.0.0');
  repo.commit('Fins', { files: { 'CHANGELOG.md': '# Changelog\n\n## Unreleased\n\n### Added\n\n- Fins.\n' } });
  expect((await runNextVersion(repo)).stderr).toBe('v1.1.0: since v1.0.0, CHANGELOG.md:7 is a feature.\n');
});

it.each([
  ['v1.0.0', [], 1, 'Nothing to release: HEAD has no changes since v1.0.0.'],
  ['v1.0.0', ['--to', 'nose'], 2, 'there is no release nose'],
  ['2020.01.5', [], 1, 'calendar version'],
])('prints no tag after %s with %j', async (tag, args, status, message) => {
  expect(await runNextVersion(createRepo(tag), ...args)).toEqual({
    status,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});
