import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { readDirectoryFiles } from '../support/directory-files.ts';
import { createTempDirectory, Repo, writeFiles } from '../support/repo.ts';

test('a rebuild keeps unchanged pages, repairs damaged ones, and gives the bytes of a cold build', async () => {
  const repo = new Repo();
  repo.commit('Start');
  for (const pr of [1, 2, 3, 4, 5]) repo.pr(pr, `Change ${pr}`);
  const [warm, cold] = [join(createTempDirectory(), 'site'), join(createTempDirectory(), 'site')];
  const build = async (out: string, env = {}) => {
    const { status, stderr } = await runCli(['build', '--out', out], { cwd: repo.path, env });
    expect(status, stderr).toBe(0);
  };
  const getInode = (pr: number) => statSync(join(warm, `pr/${pr}/index.html`)).ino;
  await build(warm);
  const inode = getInode(1);

  writeFiles(warm, { 'pr/2/index.html': 'Damaged' });
  rmSync(join(warm, 'pr/3'), { recursive: true });
  writeFiles(repo.path, { 'mergebook.yaml': 'maps: [maps]', 'maps/4.yaml': 'pr: 4\nreleasenote: { text: Edited. }' });
  repo.git('reset', '--hard', 'HEAD~1');
  repo.pr(6, 'Change 6');
  await Promise.all([build(warm), build(cold, { MERGEBOOK_CACHE: createTempDirectory() })]);

  expect(getInode(1)).toBe(inode);
  const files = readDirectoryFiles(warm);
  expect(files).toEqual(readDirectoryFiles(cold));
  expect(files['pr/4/index.html']).toContain('Edited.');
  expect(files).not.toHaveProperty(['pr/5/index.html']);
});
