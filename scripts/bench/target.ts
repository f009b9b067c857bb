import { execFileSync } from 'node:child_process';
import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { MergebookError } from '../../src/model/errors.ts';
import { measureSite } from '../../src/cli/output/measure-site.ts';
import { measureCommand, type ResourceUsage, type Measurement } from './measure.ts';

/** The result of one run of one target. */
export interface BenchmarkResult extends ResourceUsage {
  name: string;
  bytes: number;
  /** A description of the output, such as `12 pages`. */
  outputSummary: string;
  stages?: Map<string, number>;
}

export interface BenchmarkTarget {
  /** Set for targets that are too slow to repeat. */
  runOnce?: boolean;
  /** `directory` is new and empty for each run. */
  run(directory: string): Promise<BenchmarkResult[]>;
}

/** Measures `command` with its caches in `directory`, after flushing pending disk writes. */
export function measureInDirectory(
  command: string[],
  directory: string,
  { cwd = directory, env = {} } = {},
): Promise<Measurement> {
  const tempDirectory = join(directory, 'temp');
  mkdirSync(tempDirectory, { recursive: true });
  execFileSync('sync', ['--file-system', directory]);
  const cacheVariables = { TMPDIR: tempDirectory, XDG_CACHE_HOME: tempDirectory, MERGEBOOK_CACHE: tempDirectory };
  return measureCommand(command, cwd, {
    ...cacheVariables,
    ASTRO_TELEMETRY_DISABLED: '1',
    FORCE_COLOR: undefined,
    NO_COLOR: '1',
    ...env,
  });
}

export function getSizeInBytes(path: string): number {
  const stats = statSync(path);
  return stats.isDirectory() ? measureSite(path).bytes : stats.size;
}

/** Throws if the output is incomplete, which would invalidate the timing. */
export function assertCount(name: string, unit: string, actual: number, expected: number): void {
  if (actual !== expected)
    throw new MergebookError(`${name} produced ${actual} ${unit}, expected ${expected}. The timing is invalid.`);
}

export function writeFiles(directory: string, files: Iterable<[path: string, content: string]>): void {
  for (const [path, content] of files) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), content);
  }
}
