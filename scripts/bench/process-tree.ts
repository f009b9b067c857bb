import { readdirSync, readFileSync } from 'node:fs';

const TICKS_PER_SECOND = 100;
/** Kernel flag of a child that has forked but not called exec, and so still reports its parent's memory. */
const PF_FORKNOEXEC = 0x40;

function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'latin1');
  } catch {
    // The process has exited.
    return '';
  }
}

/** Fields are numbered as in proc_pid_stat(5). Field 2 (`comm`) may contain spaces and parentheses. */
function readStat(pid: number): { parent: number; session: number; flags: number; seconds: number } | null {
  const line = readProc(pid, 'stat');
  if (!line) return null;
  const fields = line.slice(line.lastIndexOf(')') + 2).split(' ');
  const getField = (fieldNumber: number): number => Number(fields[fieldNumber - 3]);
  return {
    parent: getField(4),
    session: getField(6),
    flags: getField(9),
    seconds: (getField(14) + getField(15)) / TICKS_PER_SECOND,
  };
}

const parseStatusBytes = (status: string, name: string): number =>
  1024 * Number(new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(status)?.[1] ?? 0);

/** Samples the CPU time and memory of a session leader and its descendants from /proc. */
export class ProcessTree {
  /** Peak total resident set size, in bytes. */
  peakMemory = 0;
  private readonly leaderPid: number;
  private readonly cpuSecondsByPid = new Map<number, number>();
  private unrelatedPids = new Set<number>();

  constructor(leaderPid: number) {
    this.leaderPid = leaderPid;
  }

  /** CPU time up to each process's last sample. */
  get cpuTime(): number {
    return [...this.cpuSecondsByPid.values()].reduce((sum, seconds) => sum + seconds, 0);
  }

  sample(): void {
    const pids = readdirSync('/proc')
      .map(Number)
      .filter(Boolean)
      .sort((a, b) => a - b);
    const unrelatedPids = new Set<number>();
    let residentBytes = 0;
    for (const pid of pids) {
      const stat = this.unrelatedPids.has(pid) ? null : readStat(pid);
      if (
        !stat ||
        !(stat.session === this.leaderPid || this.cpuSecondsByPid.has(stat.parent) || this.cpuSecondsByPid.has(pid))
      ) {
        unrelatedPids.add(pid);
        continue;
      }
      this.cpuSecondsByPid.set(pid, stat.seconds);
      if (stat.flags & PF_FORKNOEXEC) continue;
      const status = readProc(pid, 'status');
      residentBytes += parseStatusBytes(status, 'VmRSS');
      // VmHWM captures a single process's peak between samples.
      this.peakMemory = Math.max(this.peakMemory, residentBytes, parseStatusBytes(status, 'VmHWM'));
    }
    this.unrelatedPids = unrelatedPids;
  }
}
