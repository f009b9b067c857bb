import type { BenchmarkResult } from './target.ts';
import { FASTEST_GIT_CLIFF_VERSION, getGitCliffName } from './targets/git-cliff.ts';

/** The median results of a target, with the wall time of each run. */
export interface BenchmarkSummary extends BenchmarkResult {
  wallTimes: number[];
}

export const CHAIN_NAME = 'chain';

export function getMedian(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}

/** The steps of a chain run sequentially, so times are summed and peak memory is the maximum. */
function getChainResults(round: BenchmarkResult[]): BenchmarkResult[] {
  const names = [getGitCliffName(FASTEST_GIT_CLIFF_VERSION), 'Hugo', 'Pagefind'];
  const steps = round.filter(({ name }) => names.includes(name));
  if (steps.length < names.length) return [];
  const sum = (key: 'wallTime' | 'cpuTime' | 'bytes'): number => steps.reduce((total, step) => total + step[key], 0);
  const peakMemory = Math.max(...steps.map((step) => step.peakMemory));
  return [
    {
      name: CHAIN_NAME,
      wallTime: sum('wallTime'),
      cpuTime: sum('cpuTime'),
      peakMemory,
      bytes: sum('bytes'),
      outputSummary: '',
    },
  ];
}

export function summarizeRounds(rounds: BenchmarkResult[][]): Map<string, BenchmarkSummary> {
  const results = rounds.flatMap((round) => [...round, ...getChainResults(round)]);
  const summaries = new Map<string, BenchmarkSummary>();
  for (const { name, outputSummary, stages } of results) {
    if (summaries.has(name)) continue;
    const runs = results.filter((result) => result.name === name);
    const getMedianValue = (getValue: (run: BenchmarkResult) => number): number => getMedian(runs.map(getValue));
    summaries.set(name, {
      name,
      outputSummary,
      wallTime: getMedianValue((run) => run.wallTime),
      cpuTime: getMedianValue((run) => run.cpuTime),
      peakMemory: getMedianValue((run) => run.peakMemory),
      bytes: getMedianValue((run) => run.bytes),
      wallTimes: runs.map((run) => run.wallTime),
      stages: new Map(
        [...(stages?.keys() ?? [])].map((stage) => [stage, getMedianValue((run) => run.stages?.get(stage) ?? 0)]),
      ),
    });
  }
  return summaries;
}
