// All repositories are invented.
import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { runCli } from '../support/cli.ts';
import { Repo, writeFiles } from '../support/repo.ts';

const [HEAD, TAIL] = ['\uFEFF# Changelog\r\n\r\n', '## v1.0.0\r\n\r\n- First flight\r\n'];
const runExport = (repo, ...args) => runCli(['export', '--format', 'markdown', ...args], { cwd: repo.path });

function createRepo() {
  const repo = new Repo();
  repo.commit('Start', { files: { 'CHANGELOG.md': HEAD + TAIL } });
  repo.tag('v1.0.0');
  repo.commit('feat: add fins (#1)');
  return { repo, path: join(repo.path, 'CHANGELOG.md') };
}

it('adds a release once, keeps edits, and repeats nothing in the next draft', async () => {
  const { repo, path } = createRepo();
  chmodSync(path, 0o640);
  symlinkSync('CHANGELOG.md', join(repo.path, 'link.md'));
  const prepend = () => runExport(repo, '--prepend', 'link.md');
  expect(await prepend()).toMatchObject({
    status: 0,
    stdout: '',
    stderr: expect.stringContaining('Added v1.1.0 to link.md.'),
  });
  const text = readFileSync(path, 'utf8');
  expect(text).toMatch(new RegExp(`^${HEAD}## v1\\.1\\.0\r\n(?:.*\r\n)*- add fins .*\r\n\r\n${TAIL}$`));
  expect([statSync(path).mode & 0o777, lstatSync(join(repo.path, 'link.md')).isSymbolicLink()]).toEqual([0o640, true]);

  const edited = text.replace('add fins', 'Shiny fins');
  repo.commit('chore: prepare the release', { files: { 'CHANGELOG.md': edited } });
  repo.commit('fix: align the nose (#2)');
  expect((await prepend()).stderr).toMatch(/lacks the notes of #2\..*Left link\.md unchanged/s);
  repo.tag('v1.1.0');
  expect((await prepend()).stderr).toContain('no changes since v1.1.0');
  expect(readFileSync(path, 'utf8')).toBe(edited);

  repo.commit('fix: paint the wings (#3)');
  expect((await runExport(repo, '--to', 'HEAD')).stdout.match(/^(?:# .*|- \w+)/gm)).toEqual(['# v1.1.1', '- paint']);
});

it.each([
  [['--prepend', 'CHANGELOG.md', '--to', 'mian'], 2, 'there is no release mian'],
  [['--prepend', 'CHANGELOG.md', '--out', 'a.md'], 2, 'neither --out nor --from'],
  [['--prepend', 'CHANGELOG.md', '--template', 'gitlab'], 2, 'neither a file nor one of kubernetes'],
  [['--prepend', 'CHANGELOG.md', '--template', 'bad.liquid'], 1, 'bad.liquid:2: undefined variable: nose.'],
  [['--out', 'bad.liquid', '--template', 'bad.liquid'], 1, 'would overwrite an input'],
  [['--prepend', 'latin.md'], 1, 'latin.md has characters that are not UTF-8'],
  [['--prepend', 'locked.md'], 1, 'Cannot write locked.md: the file is read-only.'],
  [['--prepend', 'CHANGES.rst'], 1, 'CHANGES.rst is reStructuredText'],
  [['--prepend', 'CHANGELOG.md/a.md'], 1, 'CHANGELOG.md/a.md'],
])('changes nothing with %j', async (args, expectedStatus, message) => {
  const { repo } = createRepo();
  writeFiles(repo.path, { 'bad.liquid': '\n{{ nose }}' });
  writeFileSync(join(repo.path, 'latin.md'), '# Caf\xe9', 'latin1');
  writeFileSync(join(repo.path, 'locked.md'), '', { mode: 0o444 });
  repo.git('add', '.');
  const { status, stderr } = await runExport(repo, '-q', ...args);
  expect([status, stderr]).toEqual([expectedStatus, expect.stringMatching(/^Error: .*\n$/)]);
  expect(stderr).toContain(message);
  expect(repo.git('status', '--short')).toBe('A  bad.liquid\nA  latin.md\nA  locked.md');
});
