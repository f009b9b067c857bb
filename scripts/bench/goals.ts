import { formatSize } from '../../src/cli/output/measure-site.ts';
import { FASTEST_GIT_CLIFF_VERSION, getGitCliffName, LATEST_GIT_CLIFF_VERSION } from './targets/git-cliff.ts';
import { EXPORT_FORMATS } from './targets/mergebook.ts';
import { TARGET_NAMES } from './select-targets.ts';
import { CHAIN_NAME, type BenchmarkSummary } from './summarize.ts';

type GoalResult = [goal: string, measured: string, limit: string, status: 'met' | 'MISSED'];

/** Evaluates each goal whose targets were run. Ratios compare wall time. */
export function evaluateGoals(summaries: Map<string, BenchmarkSummary>): GoalResult[] {
  const checkGoal = (
    goal: string,
    value: number | undefined,
    limit: number,
    format: (value: number) => string,
  ): GoalResult[] =>
    value === undefined ? [] : [[goal, format(value), format(limit), value <= limit ? 'met' : 'MISSED']];
  const checkRatio = (name: string, baselineName: string, limit: number): GoalResult[] => {
    const [a, b] = [summaries.get(name), summaries.get(baselineName)];
    return checkGoal(`${name} / ${baselineName}`, a && b && a.wallTime / b.wallTime, limit, (value) =>
      value.toFixed(2),
    );
  };
  const checkMemory = (name: string, limit: number): GoalResult[] =>
    checkGoal(`${name}: peak memory`, summaries.get(name)?.peakMemory, limit, formatSize);

  return [
    checkRatio(TARGET_NAMES.build, CHAIN_NAME, 0.5),
    checkRatio(TARGET_NAMES.rebuild, CHAIN_NAME, 0.25),
    ...EXPORT_FORMATS.map((format) => checkRatio(`export ${format}`, getGitCliffName(FASTEST_GIT_CLIFF_VERSION), 1)),
    checkRatio(TARGET_NAMES.release, getGitCliffName(LATEST_GIT_CLIFF_VERSION, true), 0.5),
    checkRatio(TARGET_NAMES.build, TARGET_NAMES.baseline, 1),
    checkRatio(TARGET_NAMES.build, TARGET_NAMES.stockAstro, 0.1),
    checkMemory(TARGET_NAMES.build, 1.5e9),
    checkGoal(`${TARGET_NAMES.build}: site size`, summaries.get(TARGET_NAMES.build)?.bytes, 250e6, formatSize),
    checkRatio(TARGET_NAMES.small, TARGET_NAMES.emptyAstro, 3),
    checkRatio(TARGET_NAMES.tenfold, TARGET_NAMES.large, 11),
    checkMemory(TARGET_NAMES.tenfold, 8e9),
  ].flat();
}
