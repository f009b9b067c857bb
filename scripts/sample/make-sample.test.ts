import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { createTempDirectory, writeFiles } from '../../test/support/repo.ts';
import { createSampleRepository } from './make-sample.ts';

async function createSampleGit() {
  const cwd = createTempDirectory();
  await createSampleRepository(cwd);
  return (...args: string[]) => execFileSync('git', args, { cwd, encoding: 'utf8' });
}

test('is deterministic, with a clean work tree', async () => {
  const [first, second] = [await createSampleGit(), await createSampleGit()];
  expect(first('show-ref')).toBe(second('show-ref'));
  expect(first('status', '--porcelain')).toBe('');
});

test('has a few hundred pull requests, each merged once, over three release lines', async () => {
  const git = await createSampleGit();
  const numbers = git('log', '--all', '--format=%s').match(/(?<=^Merge pull request #)\d+|(?<=\(#)\d+(?=\)$)/gm)!;
  expect([numbers.length, new Set(numbers).size]).toEqual([420, 420]);
  expect(git('branch', '--format=%(refname:short)')).toBe('main\nrelease-1.0\nrelease-1.1\nrelease-1.2\n');
});

test('rejects a non-empty directory', async () => {
  await expect(createSampleRepository(writeFiles(createTempDirectory(), { 'mine.txt': '' }))).rejects.toThrow(
    'is not empty',
  );
});
