import { chmodSync, linkSync, readFileSync, readlinkSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, runProcess, runCli } from '../support/cli.ts';
import { readDirectoryFiles } from '../support/directory-files.ts';
import { Repo, createTempDirectory, writeFiles } from '../support/repo.ts';

function createProject() {
  const repo = new Repo();
  repo.commit('Start', { files: { 'CHANGELOG.md': 'Old' } });
  repo.pr(1, 'First');
  const cwd = writeFiles(repo.path, {
    'mergebook.yaml': 'maps: [maps]\nadvisories: [osv]',
    'osv/1.json': '{ "id": "OSV-2099-1" }',
    'maps/1.yaml': 'pr: 1',
    'linked-maps/2.yaml': 'pr: 2',
    'n.json': '{}',
    'notes/v1.0.0.json': '{}',
    'dump.txt': 'Second (#2)',
  });
  symlinkSync('../linked-maps', join(cwd, 'maps/more'));
  symlinkSync('n.json', join(cwd, 'symlink.json'));
  symlinkSync('.git/refs', join(cwd, 'git-refs'));
  linkSync(join(cwd, 'maps/1.yaml'), join(cwd, 'hard-link.yaml'));
  return cwd;
}

const runInShell = (cwd: string, script: string) =>
  runProcess('sh', ['-c', script, 'sh', process.execPath, CLI], { cwd });

test.each([
  'n.json --out n.json',
  'n.json --out symlink.json',
  'symlink.json --out n.json',
  'notes --out notes/v1.0.0.json',
  'dump.txt --out dump.txt',
  '- --out dump.txt < dump.txt',
  '--out mergebook.yaml',
  '--out maps/1.yaml',
  '--out osv/1.json',
  '--out linked-maps/2.yaml',
  '--out hard-link.yaml',
  '--out .git/config',
  '--out git-refs/heads/new',
])('refuses export . %s', async (args) => {
  const cwd = createProject();
  const before = readDirectoryFiles(cwd);
  const result = await runInShell(cwd, `"$@" export --format notes-json . ${args}`);
  expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(/overwrite an input|git's own directory/) });
  expect(readDirectoryFiles(cwd)).toEqual(before);
});

test.each([0o600, 0o775])('replaces a working tree file through a symlink, and keeps mode %i', async (mode) => {
  const cwd = createProject();
  const [link, target] = [join(cwd, 'link.md'), join(cwd, 'CHANGELOG.md')];
  symlinkSync('CHANGELOG.md', link);
  chmodSync(target, mode);
  expect((await runCli(['export', '.', '--format=json', '--out', link], { cwd })).status).toBe(0);
  expect(readlinkSync(link)).toBe('CHANGELOG.md');
  expect(readFileSync(target, 'utf8')).toContain('First');
  expect(statSync(target).mode & 0o777).toBe(mode);
});

test('creates the target of a dangling symlink', async () => {
  const directory = createTempDirectory();
  symlinkSync('new/a.json', join(directory, 'link'));
  await runCli(['export', '--format=json', '--out', join(directory, 'link')], { cwd: createProject() });
  expect(readDirectoryFiles(directory)).toEqual({ 'new/a.json': expect.stringContaining('First') });
});

test('keeps the previous file when the disk fills up during the write', async () => {
  const cwd = createProject();
  const before = readDirectoryFiles(cwd);
  const result = await runInShell(cwd, 'ulimit -f 1; "$@" export --format json --out CHANGELOG.md');
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('no space') });
  expect(readDirectoryFiles(cwd)).toEqual(before);
});
