// Usage: node scripts/bench/generate-history.ts DIR MERGES
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync } from 'node:fs';
import { devNull } from 'node:os';
import { pipeline } from 'node:stream/promises';
import { MergebookError, UsageError } from '../../src/model/errors.ts';
import { HistoryGenerator } from './generator/history-generator.ts';
import { runScript, parsePositiveInteger } from './run-script.ts';

function* generateImportStream(mergeCount: number): Generator<string> {
  const generator = new HistoryGenerator(mergeCount);
  for (let mergedCount = 1; mergedCount <= mergeCount; mergedCount++) {
    generator.mergeNext();
    if (mergedCount % 100 > 0 && mergedCount < mergeCount) continue;
    yield generator.git.stream;
    generator.git.stream = '';
  }
}

/** Creates a bare repository of synthetic history in a new or empty `directory`. Hashes depend only on `mergeCount`. */
export async function generateHistory(directory: string, mergeCount: number): Promise<void> {
  mkdirSync(directory, { recursive: true });
  if (readdirSync(directory).length > 0)
    throw new MergebookError(`${directory} is not empty. Specify a new or empty directory.`);
  const options = {
    cwd: directory,
    env: { PATH: process.env['PATH'], GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' },
  };
  execFileSync('git', ['init', '--quiet', '--bare', '--initial-branch=main'], options);
  execFileSync('git', ['remote', 'add', 'origin', 'https://github.example.org/tidewheel/tidewheel.git'], options);
  // Each merge makes git re-read its trees, which is slow with long delta chains.
  const git = spawn('git', ['-c', 'pack.compression=1', 'fast-import', '--quiet', '--depth=10'], {
    ...options,
    stdio: ['pipe', 'ignore', 'inherit'],
  });
  await Promise.all([pipeline(generateImportStream(mergeCount), git.stdin), once(git, 'close')]);
  if (git.exitCode !== 0)
    throw new MergebookError(`git fast-import failed in ${directory} with exit status ${git.exitCode}.`);
}

if (import.meta.main) {
  await runScript(async () => {
    const [directory, mergeCount] = process.argv.slice(2);
    if (!directory || !mergeCount) throw new UsageError('Usage: node scripts/bench/generate-history.ts DIR MERGES');
    await generateHistory(directory, parsePositiveInteger('MERGES', mergeCount));
  });
}
