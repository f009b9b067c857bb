import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { measureSite } from '../../../src/cli/output/measure-site.ts';
import { PACKAGE_DIRECTORY } from '../../../src/integration/package-directory.ts';
import { formatCount } from '../../../src/model/format.ts';
import {
  assertCount,
  getSizeInBytes,
  measureInDirectory,
  type BenchmarkResult,
  type BenchmarkTarget,
} from '../target.ts';
import { parseStageDurations } from '../stages.ts';
import { addMerge, copyRepository } from './repository.ts';

export const MERGEBOOK_COMMAND = [process.execPath, join(PACKAGE_DIRECTORY, 'scripts', 'mergebook.js')];
export const EXPORT_FORMATS = ['json', 'markdown', 'notes-json'];

async function measureBuild(
  name: string,
  command: string[],
  repo: string,
  directory: string,
): Promise<BenchmarkResult> {
  const outputPath = join(directory, 'site');
  const usage = await measureInDirectory([...command, 'build', repo, '--out', outputPath], directory);
  const { pages, bytes } = measureSite(outputPath);
  const stages = parseStageDurations(usage.stderr, usage.wallTime);
  return { ...usage, name, bytes, outputSummary: formatCount(pages, 'page'), stages };
}

export const createBuildTarget = (name: string, repo: string, command = MERGEBOOK_COMMAND): BenchmarkTarget => ({
  run: async (directory) => [await measureBuild(name, command, repo, directory)],
});

/** A cold build of a copy of `repo`, then a build with the same cache and output after one more merge. */
export const createRebuildTarget = (buildName: string, rebuildName: string, repo: string): BenchmarkTarget => ({
  async run(directory) {
    const copy = copyRepository(repo, join(directory, basename(repo)));
    const build = await measureBuild(buildName, MERGEBOOK_COMMAND, copy, directory);
    const pr = addMerge(copy);
    const rebuild = await measureBuild(rebuildName, MERGEBOOK_COMMAND, copy, directory);
    assertCount(rebuildName, 'new pages', Number(existsSync(join(directory, `site/pr/${pr}/index.html`))), 1);
    return [build, rebuild];
  },
});

/** The second of two identical exports, so that it finds whatever the first one cached. */
export const createReleaseExportTarget = (name: string, repo: string, tag: string): BenchmarkTarget => ({
  async run(directory) {
    const outputPath = join(directory, 'release.md');
    const command = [...MERGEBOOK_COMMAND, 'export', repo, '--format', 'markdown', '--to', tag, '--out', outputPath];
    await measureInDirectory(command, directory);
    const usage = await measureInDirectory(command, directory);
    return [{ ...usage, name, bytes: getSizeInBytes(outputPath), outputSummary: tag }];
  },
});

export const createExportTarget = (format: string, repo: string): BenchmarkTarget => ({
  async run(directory) {
    const outputPath = join(directory, 'export');
    const usage = await measureInDirectory(
      [...MERGEBOOK_COMMAND, 'export', repo, '--format', format, '--out', outputPath],
      directory,
    );
    return [{ ...usage, name: `export ${format}`, bytes: getSizeInBytes(outputPath), outputSummary: '1 file' }];
  },
});
