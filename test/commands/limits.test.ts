import { readFileSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, runProcess } from '../support/cli.ts';
import { importHistory } from '../support/import-history.ts';
import { formatNoteBlock, Repo, createTempDirectory, writeFiles } from '../support/repo.ts';
import { listSiteFiles } from '../support/site-files.ts';

const MEGABYTE = 2 ** 20;

/** The cap on time counts the processor's seconds, so a busy machine does not trip it. */
const runCapped = (args: string[], cwd: string) =>
  runProcess('sh', ['-c', 'ulimit -t 20 && exec "$@"', 'sh', process.execPath, CLI, ...args], {
    cwd,
    env: { NODE_OPTIONS: '--max-old-space-size=512' },
  });

async function exportCapped({ path }: Repo) {
  const { status, stdout, stderr } = await runCapped(['export', '--format', 'json'], path);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout).changes as { backportOf: number[]; reverts: number[]; cves: unknown[] }[];
}

const COUNT = 10_000;
const createItems = <T>(make: (number: number) => T) => Array.from({ length: COUNT }, (_, index) => make(index + 1));

test.each([
  ['dump.txt', ['dump.txt'], 200],
  ['notes.json', ['notes.json'], 256],
  ['maps/1.yaml', ['--maps', 'maps'], 16],
  ['mergebook.yaml', [], 16],
])('a %s of gigabytes is refused unread', async (file, args, limit) => {
  const { path } = importHistory([{ message: 'Start' }]);
  truncateSync(join(writeFiles(path, { [file]: '' }), file), 3000 * MEGABYTE);
  const { status, stderr } = await runCapped(['export', ...args, '--format', 'json'], path);
  expect(stderr).toContain(`${file} is over the limit of ${limit} MB`);
  expect(status).toBe(1);
});

test('a message, subject or author of megabytes is shown shortened, and named in the summary', async () => {
  const repeatToMegabytes = (text: string) => text.repeat((3 * MEGABYTE) / text.length);
  const { path } = importHistory([
    { message: `Long body (#1)\n\n${repeatToMegabytes('> - **[a](')}\n\n${formatNoteBlock('The note survives.')}` },
    { message: `${repeatToMegabytes('Long subject (#9) ')}and its end (#2)` },
    { message: 'Long author (#3)', author: repeatToMegabytes('Ada ') },
    { message: repeatToMegabytes('Revert "'), ref: 'heads/topic', parents: [2] },
    { message: `Merge pull request #4 from ${repeatToMegabytes('a')}/${repeatToMegabytes('b')}`, parents: [2, 3] },
  ]);
  const out = join(createTempDirectory(), 'site');
  const { status, stderr } = await runCapped(['build', '--out', out], path);
  expect(status, stderr).toBe(0);
  expect(stderr).toContain('messages over the size limit, shown shortened: 2 (1, 2)');
  expect(stderr).toContain('authors over the size limit, shown shortened: 2 (3, 4)');
  expect(readFileSync(join(out, 'pr/1/index.html'), 'utf8')).toMatch(/The note survives[^]*<pre[^]*- \*\*\[a\]\(/);
  expect(listSiteFiles(out).filter((file) => statSync(join(out, file)).size > MEGABYTE / 4)).toEqual([]);
});

test('a chain of thousands of reverts', async () => {
  const changes = await exportCapped(importHistory(createItems((pr) => ({ message: `Revert #${pr - 1} (#${pr})` }))));
  expect(changes.at(-1)?.reverts).toEqual([COUNT - 1]);
});

test.each([-1, 1])('a chain of thousands of picks, each of the number %i from its own', async (step) => {
  const messages = createItems((pr) => `Merge pull request #${pr} from ada/topic\n\nCherry pick of #${pr + step}`);
  const changes = await exportCapped(importHistory(messages.map((message) => ({ message }))));
  expect(changes[COUNT / 2]?.backportOf).toEqual([COUNT / 2 + 1 + step, step < 0 ? 1 : COUNT]);
});

test('thousands of picks of one change, each with a CVE of its own', async () => {
  const messages = createItems(
    (pr) =>
      `Merge pull request #${pr} from ada/topic\n\nCherry pick of #1\n\n${formatNoteBlock(`Fixes CVE-2020-${1000 + pr}.`)}`,
  );
  const changes = await exportCapped(importHistory(messages.slice(0, 4000).map((message) => ({ message }))));
  expect(changes.at(-1)?.cves).toHaveLength(100);
});

test('thousands of equal titles of one author and date, each reverted and picked by title', async () => {
  const pairs = createItems((number) => [`Tidy up (#${2 * number - 1})`, `Revert "Tidy up" (#${2 * number})`]);
  const changes = await exportCapped(
    importHistory([
      { message: 'Start' },
      ...pairs.flat().map((message) => ({ message })),
      { message: 'Branch', ref: 'heads/release-1.0', parents: [0] },
      ...createItems(() => ({ message: '[1.0] Tidy up', ref: 'heads/release-1.0' })),
    ]),
  );
  expect(changes.flatMap(({ reverts }) => reverts)).toEqual(createItems((number) => 2 * number - 1));
});
