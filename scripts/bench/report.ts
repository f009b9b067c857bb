import { execFileSync } from 'node:child_process';
import { availableParallelism, cpus, release, totalmem, type } from 'node:os';
import { formatSize } from '../../src/cli/output/measure-site.ts';
import { formatCount } from '../../src/model/format.ts';
import { evaluateGoals } from './goals.ts';
import type { BenchmarkSummary } from './summarize.ts';
import { toolVersions } from './tools.ts';

export const formatSeconds = (time: number): string => `${time.toFixed(2)} s`;

/** Formats a Markdown table, padded so that it is aligned in a terminal. */
export function formatTable(heading: string[], rows: string[][]): string {
  const widths = heading.map((_, column) => Math.max(...[heading, ...rows].map((row) => row[column]?.length ?? 0)));
  const delimiterRow = widths.map((width, column) => (column === 0 ? '-' : ':').padStart(width, '-'));
  const formatRow = (row: string[]): string =>
    widths.map((width, column) => (row[column] ?? '')[column === 0 ? 'padEnd' : 'padStart'](width)).join(' | ');
  return [heading, delimiterRow, ...rows].map((row) => `| ${formatRow(row)} |`).join('\n');
}

function toTableRows({
  name,
  wallTime,
  wallTimes,
  cpuTime,
  peakMemory,
  bytes,
  outputSummary,
  stages,
}: BenchmarkSummary): string[][] {
  const range =
    wallTimes.length > 1
      ? `${Math.min(...wallTimes).toFixed(2)} to ${formatSeconds(Math.max(...wallTimes))}`
      : 'one run';
  return [
    [
      name,
      formatSeconds(wallTime),
      range,
      formatSeconds(cpuTime),
      peakMemory > 0 ? formatSize(peakMemory) : 'too brief',
      formatSize(bytes),
      outputSummary,
    ],
    ...[...(stages ?? [])].map(([stage, time]) => [`- ${stage}`, formatSeconds(time)]),
  ];
}

function describeMachine(loadBefore: number): string {
  const cores = `${formatCount(availableParallelism(), 'core')} of ${cpus()[0]?.model ?? process.arch}`;
  const git = execFileSync('git', ['--version'], { encoding: 'utf8' }).trim();
  return [
    `Machine: ${cores}, ${(totalmem() / 1e9).toFixed(0)} GB, ${type()} ${release()}, load ${loadBefore.toFixed(1)} at the start.`,
    `Programs: ${[`Node ${process.versions.node}`, git, ...toolVersions].join(', ')}.`,
  ].join('\n');
}

export function formatReport(summaries: Map<string, BenchmarkSummary>, runCount: number, loadBefore: number): string {
  const heading = [
    `Median of ${formatCount(runCount, 'run')}`,
    'Wall',
    'Range',
    'CPU',
    'Peak memory',
    'Output',
    'Made',
  ];
  const goalResults = evaluateGoals(summaries);
  return [
    describeMachine(loadBefore),
    formatTable(heading, [...summaries.values()].flatMap(toTableRows)),
    ...(goalResults.length > 0
      ? [formatTable(['Goal (set for Kubernetes)', 'Measured', 'At most', 'Verdict'], goalResults)]
      : []),
  ].join('\n\n');
}
