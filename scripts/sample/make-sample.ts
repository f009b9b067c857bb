import { execFileSync } from 'node:child_process';
import { glob, mkdir, readdir } from 'node:fs/promises';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { PACKAGE_DIRECTORY } from '../../src/integration/package-directory.ts';
import { MergebookError } from '../../src/model/errors.ts';
import { readText } from '../../src/sources/files/read-text.ts';
import { buildSampleHistory } from './history.ts';
import { HistoryBuilder } from './history-builder.ts';
import { TEAMS } from './templates.ts';

async function readInitialFiles(): Promise<Record<string, string>> {
  const files = new Map([['mergebook.yaml', await readText(join(import.meta.dirname, 'mergebook.yaml'), 1)]]);
  for await (const path of glob('content/{pages,releases}/**/*.mdx', { cwd: PACKAGE_DIRECTORY })) {
    files.set(path, await readText(join(PACKAGE_DIRECTORY, path), 1));
  }
  for (const { sig, directory } of [...TEAMS, { sig: 'testing', directory: 'test' }]) {
    files.set(`${directory}/OWNERS`, `approvers:\n  - sig-${sig}-approvers\nlabels:\n  - sig/${sig}\n`);
  }
  return Object.fromEntries(files);
}

/**
 * Creates the repository of Tidewheel, an invented project, in a new or empty `directory`. Hashes are deterministic.
 */
export async function createSampleRepository(directory: string): Promise<void> {
  await mkdir(directory, { recursive: true });
  if ((await readdir(directory)).length > 0)
    throw new MergebookError(`${directory} is not empty. Specify a new or empty directory.`);
  const builder = new HistoryBuilder(await readInitialFiles());
  buildSampleHistory(builder);

  // Do not inherit the environment: inside a git hook, GIT_DIR would redirect these commands to another repository.
  const env = { PATH: process.env['PATH'], GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' };
  const runGit = (args: string[], input = ''): unknown => execFileSync('git', args, { cwd: directory, env, input });
  runGit(['init', '--quiet', '--initial-branch=main']);
  runGit(['remote', 'add', 'origin', 'https://git.example.org/tidewheel/tidewheel.git']);
  runGit(['fast-import', '--quiet'], builder.git.stream);
  runGit(['reset', '--quiet', '--hard']);
}

if (import.meta.main) {
  try {
    const [directory] = process.argv.slice(2);
    if (!directory) throw new MergebookError('Usage: node scripts/sample/make-sample.ts DIR');
    await createSampleRepository(directory);
  } catch (error) {
    if (!(error instanceof MergebookError)) throw error;
    console.error(error.message);
    process.exitCode = error.exitStatus;
  }
}
