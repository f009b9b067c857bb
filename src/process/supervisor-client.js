import { readSync, writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { getSignalExitStatus, TERMINATION_SIGNALS } from './exit.js';

/**
 * `track` and `untrack` name a temporary path. `lock` and `unlock` delimit a critical section.
 * @typedef {{ type: 'track' | 'untrack', path: string } | { type: 'lock' | 'unlock' }} SupervisorRequest
 */

/** Set in the environment of the supervisor's child. */
export const SUPERVISED_VARIABLE = 'MERGEBOOK_SUPERVISED';
/** A blocking socket that carries one JSON request per line, each acknowledged with one byte. */
export const REQUEST_FD = 3;
/** A socket without traffic, which closes when the supervisor dies. */
const LIVENESS_FD = 4;

let connected = false;

/** @returns {boolean} */
export const isSupervised = () => connected;

/** @returns {never} */
const exitAsOrphan = () => process.exit(getSignalExitStatus('SIGHUP'));

/** Leaves the handling of termination signals to the parent process. @returns {void} */
export function connectToSupervisor() {
  connected = true;
  // Descendants do not inherit the sockets.
  Reflect.deleteProperty(process.env, SUPERVISED_VARIABLE);
  const supervisorPid = process.ppid;
  for (const signal of TERMINATION_SIGNALS) process.on(signal, () => process.kill(supervisorPid, signal));
  new Socket({ fd: LIVENESS_FD }).on('close', exitAsOrphan).resume().unref();
}

/**
 * Blocks until the supervisor has acknowledged `request`. Does nothing in an unsupervised process.
 * @param {SupervisorRequest} request @returns {void}
 */
export function sendSupervisorRequest(request) {
  if (!connected) return;
  try {
    writeFileSync(REQUEST_FD, `${JSON.stringify(request)}\n`);
    if (readSync(REQUEST_FD, Buffer.alloc(1)) === 1) return;
  } catch {
    // EPIPE or ECONNRESET: the supervisor was killed.
  }
  connected = false;
  // `untrack` is sent by exit handlers, and the remaining ones must still run.
  if (request.type === 'untrack') setImmediate(exitAsOrphan);
  else exitAsOrphan();
}
