import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';

/** Time for git to remove its lock files and to restore terminal echo after a password prompt. */
const GRACE_PERIOD_MS = 500;
const POLL_INTERVAL_MS = 10;

/** `PID STATE PPID` for each process. Linux containers often lack ps, and macOS lacks /proc. @returns {string[]} */
function readProcessTable() {
  if (process.platform !== 'linux') {
    return execFileSync('/bin/ps', ['-A', '-o', 'pid=,state=,ppid='], { encoding: 'utf8' }).trim().split('\n');
  }
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      try {
        return readFileSync(`/proc/${pid}/stat`, 'utf8').replace(/\(.*\)/s, '');
      } catch {
        return []; // The process exited after the directory was listed.
      }
    });
}

/** The live processes among `rootPids` and their descendants. @param {number[]} rootPids @returns {number[]} */
function listProcessTree(rootPids) {
  const processes = readProcessTable()
    .map((row) => row.trim().split(/\s+/))
    .filter(([, state]) => !state?.startsWith('Z'))
    .map(([pid, , parentPid]) => ({ pid: Number(pid), parentPid: Number(parentPid) }));
  const tree = new Set(processes.map(({ pid }) => pid).filter((pid) => rootPids.includes(pid)));
  for (const member of tree) for (const { pid, parentPid } of processes) if (parentPid === member) tree.add(pid);
  return [...tree];
}

/** @param {number} pid @param {NodeJS.Signals} signal @returns {void} */
function sendSignal(pid, signal) {
  try {
    process.kill(pid, signal);
  } catch {
    // The process has exited, or belongs to another user.
  }
}

/**
 * Kills `rootPid` at once. Its descendants get SIGTERM, then SIGKILL after the grace period. They are not a process
 * group of their own, because only the terminal's foreground group can prompt for credentials.
 * @param {number} rootPid @returns {Promise<void>}
 */
export async function killProcessTree(rootPid) {
  // While stopped, the root spawns nothing and its children keep their parent PID.
  sendSignal(rootPid, 'SIGSTOP');
  let pids = listProcessTree([rootPid]);
  sendSignal(rootPid, 'SIGKILL');
  for (const pid of pids) sendSignal(pid, 'SIGTERM');
  const deadline = performance.now() + GRACE_PERIOD_MS;
  while ((pids = listProcessTree(pids)).length > 0 && performance.now() < deadline) await setTimeout(POLL_INTERVAL_MS);
  for (const pid of pids) sendSignal(pid, 'SIGKILL');
}

/** Kills `rootPid` and its descendants with no grace period, for exit handlers. @param {number} rootPid @returns {void} */
export function killProcessTreeSync(rootPid) {
  sendSignal(rootPid, 'SIGSTOP');
  for (const pid of listProcessTree([rootPid])) sendSignal(pid, 'SIGKILL');
}
