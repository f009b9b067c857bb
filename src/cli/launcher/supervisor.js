import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { getSignalExitStatus, TERMINATION_SIGNALS } from '../../process/exit.js';
import { getHeapFlags } from '../../process/heap-flags.js';
import { killProcessTree } from '../../process/process-tree.js';
import { removePath } from '../../process/remove-path.js';
import { connectToSupervisor, REQUEST_FD, SUPERVISED_VARIABLE } from '../../process/supervisor-client.js';

/** Runs this script again as a child process, and resolves with the exit status. @returns {Promise<number>} */
async function superviseChild() {
  /** @type {Set<string>} */
  const temporaryPaths = new Set();
  /** @type {NodeJS.Signals | undefined} */
  let receivedSignal;
  /** @type {Promise<void> | undefined} */
  let termination;
  let inCriticalSection = false;

  function terminateIfSignalled() {
    const isAlive = child.exitCode === null && child.signalCode === null;
    if (receivedSignal && !inCriticalSection && isAlive && child.pid) termination ??= killProcessTree(child.pid);
  }
  for (const signal of TERMINATION_SIGNALS) {
    process.on(signal, () => {
      receivedSignal ??= signal;
      terminateIfSignalled();
    });
  }

  const child = spawn(process.execPath, [...getHeapFlags(), ...process.execArgv, ...process.argv.slice(1)], {
    env: { ...process.env, [SUPERVISED_VARIABLE]: '1' },
    stdio: ['inherit', 'inherit', 'inherit', 'pipe', 'pipe'],
  });
  const socket = /** @type {import('node:net').Socket} */ (child.stdio[REQUEST_FD]);
  // A socket error means that the child has died, which its `exit` event reports.
  socket.on('error', () => undefined);
  createInterface({ input: socket })
    .on('error', () => undefined)
    .on('line', (line) => {
      /** @type {import('../../process/supervisor-client.js').SupervisorRequest} */
      const request = JSON.parse(line);
      if (request.type === 'track') temporaryPaths.add(request.path);
      else if (request.type === 'untrack') temporaryPaths.delete(request.path);
      else inCriticalSection = request.type === 'lock';
      terminateIfSignalled();
      if (!termination) socket.write('\n');
    });

  await once(child, 'exit');
  await termination;
  for (const path of temporaryPaths) removePath(path);
  if (receivedSignal) return getSignalExitStatus(receivedSignal);
  if (!child.signalCode) return child.exitCode ?? 1;
  console.error(`mergebook was terminated by ${child.signalCode}.`);
  return getSignalExitStatus(child.signalCode);
}

/**
 * Returns only in a supervised child process. Node runs signal handlers on the event loop, which a long computation
 * blocks, so an idle parent handles them: it kills the child's process tree and removes its temporary paths.
 * @returns {Promise<void>}
 */
export async function ensureSupervised() {
  if (process.env[SUPERVISED_VARIABLE]) connectToSupervisor();
  else process.exit(await superviseChild());
}
