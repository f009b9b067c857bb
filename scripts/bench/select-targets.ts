import { hash } from 'node:crypto';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { BenchmarkTarget } from './target.ts';
import { createEmptyAstroTarget, createStockAstroTarget } from './targets/astro.ts';
import { LATEST_GIT_CLIFF_VERSION, FASTEST_GIT_CLIFF_VERSION, createGitCliffTarget } from './targets/git-cliff.ts';
import { createHugoPagefindTarget } from './targets/hugo-and-pagefind.ts';
import {
  createBuildTarget,
  createExportTarget,
  createRebuildTarget,
  createReleaseExportTarget,
  EXPORT_FORMATS,
} from './targets/mergebook.ts';
import { findLatestMinorRelease } from './targets/repository.ts';
import { ensureCached } from './tools.ts';

export const TARGET_GROUPS = ['build', 'chain', 'git-cliff', 'export', 'release'];
export const TARGET_NAMES = {
  build: 'build',
  rebuild: 'rebuild after one merge',
  baseline: 'build with --baseline',
  release: 'export markdown, one release',
  stockAstro: 'stock Astro MDX',
  emptyAstro: 'empty Astro site',
  small: 'build, 500 merges',
  large: 'build, 33,000 merges',
  tenfold: 'build, 330,000 merges',
};

export interface TargetSelection {
  only: string[];
  stockAstro?: boolean;
  small?: boolean;
  scale?: boolean;
  /** The command script of another checkout of mergebook. */
  baseline?: string;
}

/** Returns a generated repository, cached by a hash of the generator's source. */
function getGeneratedRepository(mergeCount: number): string {
  const cwd = import.meta.dirname;
  const sources = globSync(['generate-history.ts', 'generator/*.ts', '../sample/{fast-import,pull-request}.ts'], {
    cwd,
  });
  const sourceHash = hash(
    'sha1',
    sources
      .sort()
      .map((file) => readFileSync(join(cwd, file), 'utf8'))
      .join(''),
  );
  return ensureCached(`history-${mergeCount}-${sourceHash.slice(0, 8)}.git`, (directory) => {
    return [process.execPath, join(cwd, 'generate-history.ts'), directory, String(mergeCount)];
  });
}

/** Yields the selected targets. Their tools and inputs are prepared in the cache and `workDirectory` before timing. */
export function* createTargets(
  repo: string | undefined,
  selection: TargetSelection,
  workDirectory: string,
): Generator<BenchmarkTarget> {
  const isSelected = (name: string): boolean => selection.only.includes(name);
  if (repo !== undefined) {
    if (isSelected('build')) yield createRebuildTarget(TARGET_NAMES.build, TARGET_NAMES.rebuild, repo);
    if (selection.baseline)
      yield createBuildTarget(TARGET_NAMES.baseline, repo, [process.execPath, selection.baseline]);
    if (isSelected('chain') || isSelected('git-cliff')) yield createGitCliffTarget(FASTEST_GIT_CLIFF_VERSION, repo);
    if (isSelected('chain')) yield createHugoPagefindTarget(repo, join(workDirectory, 'hugo'));
    if (isSelected('export')) yield* EXPORT_FORMATS.map((format) => createExportTarget(format, repo));
    if (isSelected('release')) {
      const { from, to } = findLatestMinorRelease(repo);
      yield createReleaseExportTarget(TARGET_NAMES.release, repo, to);
      yield createGitCliffTarget(LATEST_GIT_CLIFF_VERSION, repo, `${from}..${to}`);
    }
    if (selection.stockAstro) yield createStockAstroTarget(TARGET_NAMES.stockAstro, repo);
  }
  if (selection.small)
    yield* [
      createBuildTarget(TARGET_NAMES.small, getGeneratedRepository(500)),
      createEmptyAstroTarget(TARGET_NAMES.emptyAstro),
    ];
  if (selection.scale)
    yield* [
      createBuildTarget(TARGET_NAMES.large, getGeneratedRepository(33_000)),
      createBuildTarget(TARGET_NAMES.tenfold, getGeneratedRepository(330_000)),
    ];
}
