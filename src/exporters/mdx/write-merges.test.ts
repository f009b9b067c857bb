import { readdirSync, readFileSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readDirectoryFiles } from '../../../test/support/directory-files.ts';
import { createTempDirectory, Repo, writeFiles } from '../../../test/support/repo.ts';
import { createRecordingReporter } from '../../../test/support/reporter.ts';
import { readHistory } from '../../index.ts';
import { writeMerges } from './write-merges.ts';

const reporter = createRecordingReporter();

function readSquashHistory(...titles: string[]) {
  const repo = new Repo();
  for (const title of titles) repo.commit(title);
  return readHistory({ sources: [repo.path] });
}

test("rewrites only changed files, deletes stale ones, and keeps the user's", async () => {
  const userFiles = { 'notes.mdx': '---\nid: "notes"\n---\n', '9.mdx': 'Mine', 'drafts/3.mdx': 'Mine' };
  const directory = writeFiles(createTempDirectory(), userFiles);
  writeMerges(await readSquashHistory('One (#1)', 'Two (#2)', 'Three (#3)'), directory, reporter);
  writeFiles(directory, { 'copy.mdx': readFileSync(join(directory, '3.mdx')) });
  for (const name of readdirSync(directory)) utimesSync(join(directory, name), 0, 0);

  writeMerges(await readSquashHistory('One (#1)', 'Reworded (#2)'), directory, reporter);
  const names = readdirSync(directory).sort();
  expect(names).toEqual(['1.mdx', '2.mdx', '9.mdx', 'copy.mdx', 'drafts', 'notes.mdx']);
  expect(names.filter((name) => statSync(join(directory, name)).mtimeMs > 0)).toEqual(['2.mdx']);
  expect(readDirectoryFiles(directory)).toMatchObject({ ...userFiles, '2.mdx': expect.stringContaining('Reworded') });
});

test("fails rather than overwrite the user's file, or write through a symlink", async () => {
  const history = await readSquashHistory('One (#1)');
  const [withFile, withSymlink] = [writeFiles(createTempDirectory(), { '1.mdx': 'Mine' }), createTempDirectory()];
  symlinkSync(join(withFile, '1.mdx'), join(withSymlink, '1.mdx'));
  for (const directory of [withFile, withSymlink]) {
    expect(() => writeMerges(history, directory, reporter)).toThrow('1.mdx was not written by mergebook');
  }
  expect(readDirectoryFiles(withFile)).toEqual({ '1.mdx': 'Mine' });
});
