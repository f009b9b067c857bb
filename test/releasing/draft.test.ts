// All repositories are invented.
import { expect, it } from 'vitest';
import { runCli } from '../support/cli.ts';
import { mergeBackport, mergeRevert } from '../support/history.ts';
import { formatNoteBlock, Repo } from '../support/repo.ts';

const runExport = (repo, format, ...args) => runCli(['export', '--format', format, ...args], { cwd: repo.path });

async function readNotes(repo, tag, ...args) {
  const { releases } = JSON.parse((await runExport(repo, 'json', ...args)).stdout);
  return releases.find((release) => release.tag === tag).notes.map(({ text }) => text);
}

function createRepo() {
  const repo = new Repo();
  repo.commit('Start');
  repo.tag('v1.0.0');
  repo.pr(1, 'Fins', { body: `/kind feature\n${formatNoteBlock('Added fins.')}` });
  repo.pr(2, 'Nose', { body: `/kind bug\n${formatNoteBlock('Fixed the nose.')}` });
  repo.pr(3, 'Wings', { body: `/kind feature\n${formatNoteBlock('Added wings.')}` });
  mergeRevert(repo, 4, 3);
  repo.branch('release-1.0', 'v1.0.0');
  mergeBackport(repo, 5, [2]);
  repo.checkout('main');
  return repo;
}

it.each([
  ['main', 'v1.1.0', ['Added fins.', 'Fixed the nose.']],
  ['release-1.0', 'v1.0.1', ['Fixed the nose.']],
])('drafts %s as the release that a tag there gives', async (branch, tag, notes) => {
  const repo = createRepo();
  expect(await readNotes(repo, tag, '--to', branch)).toEqual(notes);
  const draft = await runExport(repo, 'markdown', '--to', branch);
  expect(draft.stderr).toContain(`Named the draft ${tag}`);
  repo.git('tag', tag, branch);
  expect((await runExport(repo, 'markdown', '--to', tag)).stdout).toBe(draft.stdout);
});

it('drafts an older commit, a promoted prerelease and an upgrade', async () => {
  const repo = createRepo();
  repo.tag('v1.1.0-rc.1');
  expect(await readNotes(repo, 'v1.1.0', '--to', 'main~3')).toEqual(['Added fins.']);
  expect(await readNotes(repo, 'v2.0.0', '--to', 'v1.1.0-rc.1', '--tag', 'v2.0.0')).toHaveLength(2);
  repo.git('tag', 'v1.0.1', 'release-1.0');
  const { upgrade } = JSON.parse((await runExport(repo, 'json', '--from', 'v1.0.1', '--to', 'HEAD')).stdout);
  expect(upgrade).toMatchObject({ to: 'v1.1.0', gained: ['1'], alreadyRunning: ['2'] });
});

it("adds the notes of other changes to the changelog's unreleased section", async () => {
  const repo = createRepo();
  repo.commit('Notes', {
    files: { 'CHANGELOG.md': '# Changelog\n\n## Unreleased\n\n### Added\n\n- Shiny fins (#1)\n' },
  });
  expect(await readNotes(repo, 'v1.1.0', '--tag', 'v1.1.0')).toEqual(['Shiny fins', 'Fixed the nose.']);
});

it("selects the package by the tag's prefix, before any manifest has the new version", async () => {
  const repo = new Repo();
  const files = {
    'package.json': '{"private":true}',
    'packages/core/package.json': '{"name":"core","version":"1.0.0"}',
    'packages/cli/package.json': '{"name":"cli","version":"0.1.0"}',
  };
  repo.commit('Start', { files });
  for (const tag of ['v1.0.0', 'cli@0.1.0']) repo.tag(tag);
  repo.commit('feat: add fins', { files: { 'packages/core/fins.js': '' } });
  repo.commit('feat: add flags', { files: { 'packages/cli/flags.js': '' } });
  expect(await readNotes(repo, 'v1.1.0', '--to', 'HEAD')).toEqual(['add fins']);
  expect(await readNotes(repo, 'cli@0.2.0', '--tag', 'cli@0.2.0')).toEqual(['add flags']);
  expect((await runExport(repo, 'json', '--tag', 'cil@0.2.0')).stderr).toContain('A similar tag is cli@0.1.0.');
});

it.each([
  [['--to', 'mian'], 'there is no release mian'],
  [['--to=--output=x'], 'No branch or commit has that name'],
  [['--tag', 'next'], '--tag: next is not a version tag'],
  [['--to', 'HEAD', '--tag', 'v1.0.0'], '--tag: v1.0.0 already exists'],
])('refuses %j', async (args, message) => {
  const expected = { status: 2, stdout: '', stderr: expect.stringContaining(message) };
  expect(await runExport(createRepo(), 'markdown', ...args)).toEqual(expected);
});
