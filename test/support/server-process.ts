import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { createEnvironment, type RunOptions } from './cli.ts';

/** Starts a Node script that serves a site, until the test ends. Waits for the URL that it prints. */
export async function startServerProcess(args: string[], { cwd, env }: RunOptions = {}) {
  const child = spawn(process.execPath, args, { cwd, env: createEnvironment(env) });
  const output = { stdout: '', stderr: '' };
  child.stderr.on('data', (chunk) => (output.stderr += chunk));
  const closed = once(child, 'close');
  const stop = () => (child.kill(), closed);
  onTestFinished(async () => void (await stop()));
  const url = await new Promise<string>((resolve, reject) => {
    void closed.then(() =>
      reject(new Error(`The server exited before it printed a URL:\n${output.stdout}${output.stderr}`)),
    );
    child.stdout.on('data', (chunk) => {
      const servedUrl = /(?:Serving|Local) +(http\S+)\s/.exec((output.stdout += chunk))?.[1];
      if (servedUrl) resolve(servedUrl);
    });
  });
  return { url, output, stop };
}
