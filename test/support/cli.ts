import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const CLI = fileURLToPath(new URL('../../scripts/mergebook.js', import.meta.url));

export interface RunOptions {
  cwd?: string;
  /** Overrides this process's environment. `undefined` removes a variable. */
  env?: Record<string, string | undefined>;
  input?: string | Uint8Array;
}

// Vitest sets these for itself, and they would change how Astro builds.
const VITEST_VARIABLES = ['NODE_ENV', 'BASE_URL', 'MODE', 'DEV', 'PROD', 'SSR', 'TEST', 'VITEST'];

export const createEnvironment = (changes: RunOptions['env']) => ({
  ...process.env,
  ...Object.fromEntries(VITEST_VARIABLES.map((name) => [name, undefined])),
  ...changes,
});

/** Runs a program to completion without blocking, so that a server in this process can respond to it. */
export async function runProcess(command: string, args: string[], { cwd, env, input }: RunOptions = {}) {
  const child = spawn(command, args, { cwd, env: createEnvironment(env) });
  // A program may end without reading its input.
  child.stdin.on('error', () => undefined).end(input);
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { status: child.exitCode, stdout, stderr };
}

/** Runs `mergebook` as a user would. */
export const runCli = (args: string[], options: RunOptions = {}) =>
  runProcess(process.execPath, [CLI, ...args], options);
