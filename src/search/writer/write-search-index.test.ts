import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { MergebookError } from '../../model/errors.ts';
import { readDirectoryFiles } from '../../../test/support/directory-files.ts';
import { createTempDirectory, writeFiles } from '../../../test/support/repo.ts';
import { writeTestIndex, createHistoryFixture, createSearchFixture } from '../../../test/support/search.ts';
import { isRunning } from '../../process/lifetime.ts';

const randomStrings = await fc.sample(fc.string({ unit: 'binary', maxLength: 60 }), { seed: 1, numRuns: 1500 });
const EDGE_CASE_TEXTS = [
  '<script> &amp; </body>',
  '___PAGEFIND_WEIGHT___9 a\u200bb',
  'ﷺ ½ ǆ 한글 ไทย 🎉',
  'x'.repeat(30_000),
];
const history = createHistoryFixture(
  [...EDGE_CASE_TEXTS, ...randomStrings].map((text, index) => ({
    pr: index + 1,
    title: text,
    description: `${text} marker${index}z`,
  })),
);

/** Replaces the Pagefind binary with the shell `script`, through `PAGEFIND_EXTENDED_BINARY_PATH`. */
function stubPagefindBinary(script: string) {
  const binaryPath = join(writeFiles(createTempDirectory(), { pagefind: `#!/bin/sh\n${script}\n` }), 'pagefind');
  chmodSync(binaryPath, 0o755);
  vi.stubEnv('PAGEFIND_EXTENDED_BINARY_PATH', binaryPath);
  return binaryPath;
}
afterEach(() => void vi.unstubAllEnvs());

test('Pagefind word positions match the corpus layout for arbitrary text', async () => {
  const site = await createSearchFixture(createTempDirectory(), history);
  onTestFinished(site.close);
  for (const index of [0, 1, 2, 700, history.changes.length - 1]) {
    expect(await site.find(`marker${index}z`)).toEqual([index + 1]);
    expect((await site.getExcerpts(`marker${index}z`))[2]).toContain(`[marker${index}z]`);
  }
});

test("output is deterministic and ignores Pagefind's environment variables", async () => {
  const [first, second] = [createTempDirectory(), createTempDirectory()];
  await writeTestIndex(first, history);
  vi.stubEnv('PAGEFIND_FORCE_LANGUAGE', 'de');
  await writeTestIndex(second, history);
  expect(readDirectoryFiles(second)).toEqual(readDirectoryFiles(first));
});

test.each([[[]], [[{ title: '…' }]]])('a history without words can be searched: %j', async (changes) => {
  const site = await createSearchFixture(createTempDirectory(), createHistoryFixture(changes));
  onTestFinished(site.close);
  for (const query of ['a', 'ab', 'apple']) expect(await site.find(query)).toEqual([]);
});

test.each([
  ['kill -9 $$', 'was killed'],
  ['echo "No space left" >&2; exit 1', 'No space left'],
  ['exit 0', 'exited without writing'],
])('reports the cause if the Pagefind binary runs `%s`', async (script, expectedMessage) => {
  stubPagefindBinary(script);
  const error = await writeTestIndex(createTempDirectory(), history).catch((error) => error);
  expect(error).toBeInstanceOf(MergebookError);
  expect(error.message).toContain(expectedMessage);
});

test('reports the cause if the Pagefind binary is missing', async () => {
  vi.stubEnv('PAGEFIND_EXTENDED_BINARY_PATH', join(createTempDirectory(), 'nothing'));
  await expect(writeTestIndex(createTempDirectory(), history)).rejects.toThrow(/Pagefind could not[^]*could not start/);
});

test('terminating the build terminates Pagefind', async () => {
  const pidFile = `${stubPagefindBinary('echo $$ > "$0.new"; mv "$0.new" "$0.pid"; exec sleep 100')}.pid`;
  const script = `(await import('${new URL('run-pagefind.ts', import.meta.url)}')).runPagefind('.', [])`;
  const build = spawn(process.execPath, ['--input-type=module', '--eval', script]);
  await expect.poll(() => existsSync(pidFile)).toBe(true);
  const pid = Number(readFileSync(pidFile, 'utf8'));
  expect(isRunning(pid)).toBe(true);
  build.kill('SIGTERM');
  await once(build, 'close');
  await expect.poll(() => isRunning(pid)).toBe(false);
});
