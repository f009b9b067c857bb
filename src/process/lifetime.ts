import { randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { getSignalExitStatus, TERMINATION_SIGNALS } from './exit.js';
import { removePath } from './remove-path.js';
import { isSupervised, sendSupervisorRequest } from './supervisor-client.js';

const exitHandlers = new Set<() => void>();
let hasProcessListeners = false;

function addProcessListeners(): void {
  hasProcessListeners = true;
  process.on('exit', () => {
    // In reverse order, so that a child process is stopped before the directory that it writes to is removed.
    for (const handler of [...exitHandlers].reverse()) handler();
  });
  if (isSupervised()) return;
  for (const signal of TERMINATION_SIGNALS) process.on(signal, () => process.exit(getSignalExitStatus(signal)));
}

/**
 * Runs the synchronous `cleanUp` when the process exits. Returns a function that runs it now instead.
 * It does not run when the supervisor kills the process on a signal: use `removeOnExit` for temporary paths.
 */
export function onExit(cleanUp: () => void): () => void {
  if (!hasProcessListeners) addProcessListeners();
  const runOnce = (): void => {
    if (exitHandlers.delete(runOnce)) cleanUp();
  };
  exitHandlers.add(runOnce);
  return runOnce;
}

/** Removes `path` on exit, on a signal or after a crash. Returns a function that removes it now instead. */
export function removeOnExit(path: string): () => void {
  const absolutePath = resolve(path);
  const removeNow = onExit(() => {
    removePath(absolutePath);
    sendSupervisorRequest({ type: 'untrack', path: absolutePath });
  });
  sendSupervisorRequest({ type: 'track', path: absolutePath });
  return removeNow;
}

/** Creates a private directory that is removed on exit. It is registered first, so that no signal can leak it. */
export function createTemporaryDirectory(purpose: string): string {
  const directory = join(tmpdir(), `mergebook-${purpose}-${randomUUID().slice(0, 8)}`);
  removeOnExit(directory);
  mkdirSync(directory, { mode: 0o700 });
  return directory;
}

/** Defers termination signals until the synchronous `action` has returned. Calls must not be nested. */
export function runCriticalSection(action: () => void): void {
  sendSupervisorRequest({ type: 'lock' });
  try {
    action();
  } finally {
    sendSupervisorRequest({ type: 'unlock' });
  }
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
