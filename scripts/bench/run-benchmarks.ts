import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import type { BenchmarkTarget, BenchmarkResult } from './target.ts';

/**
 * Returns the results of each round. Targets are interleaved, so that load changes affect them equally. Outputs stay in
 * `workDirectory`, because some file systems create files slowly after a mass deletion.
 */
export async function runBenchmarks(
  targets: BenchmarkTarget[],
  runCount: number,
  workDirectory: string,
  onResult: (result: BenchmarkResult, round: number) => void,
): Promise<BenchmarkResult[][]> {
  const rounds: BenchmarkResult[][] = [];
  for (let round = 1; round <= runCount; round++) {
    const results: BenchmarkResult[] = [];
    for (const target of targets.filter(({ runOnce }) => round === 1 || !runOnce)) {
      for (const result of await target.run(mkdtempSync(join(workDirectory, 'run-')))) {
        results.push(result);
        onResult(result, round);
      }
    }
    rounds.push(results);
  }
  return rounds;
}
