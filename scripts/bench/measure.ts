import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { MergebookError } from '../../src/model/errors.ts';
import { isRunning, onExit } from '../../src/process/lifetime.ts';
import { ProcessTree } from './process-tree.ts';

const SAMPLE_INTERVAL_MS = 50;
/** Node has no API for a child's CPU time, so use the shell's `times` builtin. */
const TIMING_SCRIPT = '"$@" 3>&-; status=$?; times >&3; exit $status';

export interface TimedLine {
  text: string;
  /** Seconds since the start. */
  timestamp: number;
}

/** Times are in seconds, and memory in bytes. */
export interface ResourceUsage {
  wallTime: number;
  cpuTime: number;
  peakMemory: number;
}

export interface Measurement extends ResourceUsage {
  stdout: string;
  stderr: TimedLine[];
}

const parseCpuSeconds = (times: string): number =>
  [...times.matchAll(/(\d+)m([\d.,]+)s/g)].reduce(
    (sum, [, minutes, seconds = '']) => sum + 60 * Number(minutes) + Number(seconds.replace(',', '.')),
    0,
  );

/** Runs `command` and returns the resource usage of its process tree. Throws if it fails. */
export async function measureCommand(
  command: string[],
  cwd: string,
  env: NodeJS.ProcessEnv = {},
): Promise<Measurement> {
  const startedAt = performance.now();
  const getElapsedSeconds = (): number => (performance.now() - startedAt) / 1000;
  const shell = spawn('bash', ['-c', TIMING_SCRIPT, 'bash', ...command], {
    cwd,
    env: { ...process.env, ...env },
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  await once(shell, 'spawn');
  const leaderPid = Number(shell.pid);
  const [, stdoutStream, stderrStream, times] = shell.stdio as unknown as [null, Readable, Readable, Readable];
  const stderr: TimedLine[] = [];
  createInterface(stderrStream).on('line', (line) => stderr.push({ text: line, timestamp: getElapsedSeconds() }));
  const tree = new ProcessTree(leaderPid);
  const sampler = setInterval(() => tree.sample(), SAMPLE_INTERVAL_MS);
  const stop = onExit(() => {
    clearInterval(sampler);
    if (isRunning(-leaderPid)) process.kill(-leaderPid, 'SIGKILL');
  });
  const [stdout, timesOutput] = await Promise.all([text(stdoutStream), text(times), once(shell, 'close')]);
  const wallTime = getElapsedSeconds();
  stop();
  if (shell.exitCode !== 0) {
    const lastLines = [...stdout.split('\n').slice(-10), ...stderr.slice(-20).map((line) => line.text)];
    throw new MergebookError(
      `${command.join(' ')} exited with status ${shell.signalCode ?? shell.exitCode}:\n${lastLines.join('\n').trim()}`,
    );
  }
  // `times` misses orphaned processes, and sampling misses short-lived ones.
  return {
    wallTime,
    cpuTime: Math.max(parseCpuSeconds(timesOutput), tree.cpuTime),
    peakMemory: tree.peakMemory,
    stdout,
    stderr,
  };
}
