import { expect, test } from 'vitest';
import { FASTEST_GIT_CLIFF_VERSION } from './targets/git-cliff.ts';
import { evaluateGoals } from './goals.ts';
import { CHAIN_NAME, summarizeRounds } from './summarize.ts';

const createResult = (name: string, wallTime: number, peakMemory = 1e9) => ({
  name,
  wallTime,
  cpuTime: wallTime,
  peakMemory,
  bytes: 3e8,
  outputSummary: '',
});
const createRound = (build: number, hugo: number) => [
  createResult('build', build),
  createResult(`git-cliff ${FASTEST_GIT_CLIFF_VERSION}`, 10),
  createResult('Hugo', hugo, 2e9),
  createResult('Pagefind', 10),
];

test('compares medians with the summed chain times, and skips unmeasured goals', () => {
  const summaries = summarizeRounds([createRound(90, 20), createRound(9, 30), createRound(10, 5)]);
  expect(summaries.get(CHAIN_NAME)).toMatchObject({
    wallTime: 40,
    peakMemory: 2e9,
    wallTimes: [40, 50, 25],
  });
  expect(evaluateGoals(summaries)).toEqual([
    ['build / chain', '0.25', '0.50', 'met'],
    ['build: peak memory', '1000 MB', '1500 MB', 'met'],
    ['build: site size', '300 MB', '250 MB', 'MISSED'],
  ]);
});
