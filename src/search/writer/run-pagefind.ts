import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { findPackageJSON } from 'node:module';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { MergebookError } from '../../model/errors.ts';
import { onExit } from '../../process/lifetime.ts';
import { killProcessTreeSync } from '../../process/process-tree.js';

/** Returns the script that `npx pagefind` runs. */
function resolveCommandPath(): string {
  const manifestPath = findPackageJSON('pagefind', import.meta.url) ?? '';
  return join(dirname(manifestPath), (JSON.parse(readFileSync(manifestPath, 'utf8')) as { bin: string }).bin);
}

/** Pagefind reads an option from any `PAGEFIND_` variable. Only the path of its binary may be inherited. */
const isInheritedVariable = (name: string): boolean => !name.startsWith('PAGEFIND_') || name.endsWith('_BINARY_PATH');

/** Runs the `pagefind` command in `directory`. Pagefind's Node API would never settle if its binary died. */
export async function runPagefind(directory: string, args: string[], variables: NodeJS.ProcessEnv = {}): Promise<void> {
  const inheritedVariables = Object.entries(process.env).filter(([name]) => isInheritedVariable(name));
  const child = spawn(process.execPath, [resolveCommandPath(), '--silent', ...args], {
    cwd: directory,
    env: { ...Object.fromEntries(inheritedVariables), ...variables },
    stdio: ['ignore', 'ignore', 'pipe'],
    windowsHide: true,
  });
  // The command is a wrapper that forwards no signal to the binary.
  const killIfRunning = onExit(() => {
    if (child.pid && child.exitCode === null && child.signalCode === null) killProcessTreeSync(child.pid);
  });
  const [stderr] = await Promise.all([text(child.stderr), once(child, 'close')]).finally(killIfRunning);
  if (child.exitCode === 0) return;
  // The wrapper exits with status 1 and prints nothing if the binary is killed or cannot start.
  const cause = stderr.trim() || 'Its binary was killed or could not start. The machine may be out of memory.';
  throw new MergebookError(`Pagefind could not build the search index.\n${cause}`);
}
