import { expect, it } from 'vitest';
import { Repo } from '../../../test/support/repo.ts';
import { createRecordingReporter } from '../../../test/support/reporter.ts';
import { readChangedPaths } from './changed-paths.ts';

it('gives the files of a root, a merge, an empty commit and a move, whatever git is set to', async () => {
  const repo = new Repo();
  const root = repo.commit('Start', { files: { 'a.txt': 'a' } });
  const merge = repo.pr(1, 'Add files', { files: { 'ü b/"c".txt': 'c', 'line\nbreak': 'd' } });
  const empty = repo.commit('Nothing');
  repo.git('mv', 'a.txt', 'z.txt');
  const move = repo.commit('Move');
  repo.git('config', 'diff.renames', 'true');
  repo.git('config', 'core.abbrev', '7');
  const commits = [root, merge, empty, move].map((hash, index, all) => ({ hash, parent: all[index - 1] ?? null }));

  expect([...(await readChangedPaths(repo.path, commits, createRecordingReporter()))]).toEqual([
    [root, ['a.txt']],
    [merge, ['line\nbreak', 'ü b/"c".txt']],
    [empty, []],
    [move, ['a.txt', 'z.txt']],
  ]);
});

it('gives paths from the root when asked in a subdirectory', async () => {
  const repo = new Repo();
  const hash = repo.commit('Start', { files: { 'a.txt': 'a', 'sub/b.txt': 'b' } });
  const paths = await readChangedPaths(`${repo.path}/sub`, [{ hash, parent: null }], createRecordingReporter());
  expect(paths.get(hash)).toEqual(['a.txt', 'sub/b.txt']);
});

it('warns instead of fetching every tree of a treeless clone', async () => {
  const repo = new Repo();
  const hash = repo.commit('Start', { files: { 'a.txt': 'a' } });
  const reporter = createRecordingReporter();
  expect((await readChangedPaths(repo.partialClone('tree:0'), [{ hash, parent: null }], reporter)).size).toBe(0);
  expect(reporter.reported.warnings).toEqual([expect.stringContaining('--filter=blob:none')]);
});
