import { mkdirSync, readdirSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addTestHistory, formatWithholdingMap } from '../support/astro-host.ts';
import { CLI, runCli } from '../support/cli.ts';
import { findFilesContaining } from '../support/directory-files.ts';
import { createTempDirectory, Repo, writeFiles } from '../support/repo.ts';
import { startServerProcess } from '../support/server-process.ts';

async function buildWithCache(cache: string, cwd: string, ...args: string[]) {
  const [out, TMPDIR] = [join(createTempDirectory(), 'site'), createTempDirectory()];
  const { status, stderr } = await runCli(['build', '--out', out, ...args], {
    cwd,
    env: { MERGEBOOK_CACHE: cache, TMPDIR },
  });
  expect(status, stderr).toBe(0);
  expect(readdirSync(TMPDIR).filter((name) => name.startsWith('mergebook'))).toEqual([]);
  return out;
}

test('a build beside a dev server disturbs nothing, and a later one removes newly withheld text from the cache', async () => {
  const repo = addTestHistory(new Repo());
  const cache = createTempDirectory();
  const dev = await startServerProcess([CLI, 'dev', '--port', '0'], {
    cwd: repo.path,
    env: { MERGEBOOK_CACHE: cache },
  });
  expect(findFilesContaining(await buildWithCache(cache, repo.path), 'unpushed wording')).toEqual([]);
  expect(await (await fetch(`${dev.url}pr/4/`)).text()).toContain('unpushed wording');
  await expect.poll(() => findFilesContaining(cache, 'squeaks').join()).toMatch(/search-index/);
  await dev.stop();

  const directory = writeFiles(createTempDirectory(), {
    'other.yaml': 'maps: [3.yaml]',
    '3.yaml': formatWithholdingMap(3),
  });
  await buildWithCache(cache, directory, repo.path, '--config', 'other.yaml');
  expect(findFilesContaining(cache, 'brass')).not.toEqual([]);
  expect(findFilesContaining(cache, 'squeaks')).toEqual([]);
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('a build works without a writable cache', async () => {
  const regularFile = join(writeFiles(createTempDirectory(), { file: '' }), 'file');
  const out = await buildWithCache(regularFile, addTestHistory(new Repo()).path);
  expect(findFilesContaining(out, 'squeaks')).toContain('pr/3/index.html');
});

test("a build prunes unused projects, but no locked or recent one, and no directory of the user's", async () => {
  const cache = createTempDirectory();
  const [unused, abandoned, locked, recent] = ['a', 'b', 'c', 'd'].map((digit) => `mergebook-${digit.repeat(16)}`);
  const getPath = (name: string) => join(cache, 'projects', name);
  for (const name of [unused, abandoned, locked, recent, 'thesis']) mkdirSync(getPath(name!), { recursive: true });
  symlinkSync(String(process.pid), getPath(`${locked}/lock`));
  symlinkSync(String(2 ** 30), getPath(`${abandoned}/lock`));
  for (const name of [unused, abandoned, locked, 'thesis']) utimesSync(getPath(name!), 0, 0);

  await buildWithCache(cache, addTestHistory(new Repo()).path);
  const names = readdirSync(getPath('.'));
  expect(names).toHaveLength(4);
  expect(names).toEqual(expect.arrayContaining([locked, recent, 'thesis']));
});
