import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { loadavg } from 'node:os';
import { resolve } from 'node:path';
import { Command } from 'commander';
import { MergebookError, UsageError } from '../../src/model/errors.ts';
import { onExit } from '../../src/process/lifetime.ts';
import { TARGET_GROUPS, createTargets, type TargetSelection } from './select-targets.ts';
import { runBenchmarks } from './run-benchmarks.ts';
import { formatReport, formatSeconds } from './report.ts';
import { runScript, parsePositiveInteger } from './run-script.ts';
import { summarizeRounds } from './summarize.ts';
import { getBenchCachePath } from './tools.ts';

function parseTargetGroups(list: string): string[] {
  const names = list.split(',').map((name) => name.trim());
  const unknown = names.find((name) => !TARGET_GROUPS.includes(name));
  if (unknown !== undefined)
    throw new UsageError(`Invalid --only value "${unknown}". Expected one of: ${TARGET_GROUPS.join(', ')}.`);
  return names;
}

function resolveRepository(path: string): string {
  // npm runs scripts in the package directory, and sets INIT_CWD to the caller's directory.
  const repo = resolve(process.env['INIT_CWD'] ?? '', path);
  if (spawnSync('git', ['-C', repo, 'rev-parse', '--verify', 'HEAD']).status === 0) return repo;
  throw new MergebookError(`${repo} is not a git repository with commits. Specify a local clone.`);
}

async function runCommand(
  path: string | undefined,
  { runs, ...selection }: TargetSelection & { runs: number },
): Promise<void> {
  if (process.platform !== 'linux')
    throw new MergebookError('The benchmark reads memory from /proc, so it needs Linux.');
  if (path === undefined && (selection.stockAstro || !(selection.small || selection.scale))) {
    throw new UsageError('Missing REPO: npm run bench -- REPO. It is optional only with --small or --scale.');
  }
  const repo = path === undefined ? undefined : resolveRepository(path);
  const [loadBefore = 0] = loadavg();
  // Avoid the temporary directory, which may be a tmpfs.
  mkdirSync(getBenchCachePath(), { recursive: true });
  const workDirectory = mkdtempSync(getBenchCachePath('work-'));
  onExit(() => rmSync(workDirectory, { recursive: true, force: true, maxRetries: 3 }));

  const rounds = await runBenchmarks(
    [...createTargets(repo, selection, workDirectory)],
    runs,
    workDirectory,
    ({ name, wallTime }, round) => {
      console.error(`Run ${round} of ${runs}: ${name}, ${formatSeconds(wallTime)}`);
    },
  );
  console.log(formatReport(summarizeRounds(rounds), runs, loadBefore));
}

const program = new Command('npm run bench --')
  .description('Benchmarks mergebook against alternative tools, in interleaved runs.')
  .argument('[REPO]', 'a git repository on this machine')
  .option('--runs <N>', 'number of runs per target', (text) => parsePositiveInteger('--runs', text), 3)
  .option('--only <NAMES>', 'comma-separated targets to run on REPO', parseTargetGroups, TARGET_GROUPS)
  .option('--baseline <SCRIPT>', "also build REPO with another checkout's scripts/mergebook.js", (path) =>
    resolve(path),
  )
  .option('--stock-astro', 'also build REPO once with glob() and @astrojs/mdx, which may take minutes')
  .option('--small', 'build a generated history of 500 merges, and an empty Astro site')
  .option('--scale', 'build generated histories of 33,000 and 330,000 merges')
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .action(runCommand);

await runScript(() => program.parseAsync());
