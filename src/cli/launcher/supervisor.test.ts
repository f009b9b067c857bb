import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runProcess } from '../../../test/support/cli.ts';
import { createTempDirectory, writeFiles } from '../../../test/support/repo.ts';

/** Starts a supervised script in its own process group, and waits for its first output. */
async function startScript(body: string) {
  const source = `
    import { spawn } from 'node:child_process';
    import { existsSync, writeFileSync, writeSync } from 'node:fs';
    import { ensureSupervised } from '${import.meta.resolve('./supervisor.js')}';
    import { createTemporaryDirectory, runCriticalSection } from '${import.meta.resolve('../../process/lifetime.ts')}';
    await ensureSupervised();
    writeFileSync(createTemporaryDirectory('test') + '/file', '');
    ${body}`;
  const [cwd, temporaryRoot] = [writeFiles(createTempDirectory(), { 'script.mjs': source }), createTempDirectory()];
  const env = { ...process.env, TMPDIR: temporaryRoot };
  const supervisor = spawn(process.execPath, ['script.mjs'], { cwd, env, detached: true });
  const pid = supervisor.pid!;
  onTestFinished(async () => void (await runProcess('sh', ['-c', `kill -KILL -${pid}`])));
  // `close` fires only after every descendant that inherited standard output has exited.
  const closed = once(supervisor, 'close');
  await once(supervisor.stdout, 'data');
  const waitForExit = async () => (await closed, { status: supervisor.exitCode, left: readdirSync(temporaryRoot) });
  return { pid, cwd, waitForExit };
}

test.each([
  ['SIGINT', 'process group', 130],
  ['SIGINT', 'process', 130],
  ['SIGTERM', 'process', 143],
  ['SIGHUP', 'process', 129],
])('%s to the %s ends an infinite loop and descendants that ignore it', async (signal, target, status) => {
  const { pid, waitForExit } = await startScript(`
    spawn('sh', ['-c', 'trap "" INT TERM HUP; sleep 600 & echo ready; wait'], { stdio: 'inherit' });
    for (;;);`);
  process.kill(target === 'process' ? pid : -pid, signal);
  expect(await waitForExit()).toEqual({ status, left: [] });
});

test('a signal takes effect only after a critical section', async () => {
  const { pid, cwd, waitForExit } = await startScript(`
    runCriticalSection(() => {
      writeSync(1, 'ready');
      while (!existsSync('resume'));
      writeFileSync('inside', '');
    });
    for (;;);`);
  process.kill(-pid, 'SIGINT');
  // Starting a process gives a supervisor that ignored the lock time to kill its child.
  await runProcess(process.execPath, ['--eval', '']);
  writeFileSync(join(cwd, 'resume'), '');
  expect(await waitForExit()).toEqual({ status: 130, left: [] });
  expect(existsSync(join(cwd, 'inside'))).toBe(true);
});

test.each([
  ['process.exit(3)', 3],
  ['process.kill(process.pid, "SIGKILL")', 137],
  ['process.kill(process.pid, "SIGTERM"); setInterval(() => {}, 1000)', 143],
])('reports the status of a child that runs %s, and removes its temporary paths', async (statement, status) => {
  const { waitForExit } = await startScript(`writeSync(1, 'ready'); ${statement}`);
  expect(await waitForExit()).toEqual({ status, left: [] });
});

test('the child cleans up and exits when the supervisor is killed', async () => {
  const { pid, waitForExit } = await startScript(`writeSync(1, 'ready'); setInterval(() => {}, 1000)`);
  process.kill(pid, 'SIGKILL');
  expect(await waitForExit()).toEqual({ status: null, left: [] });
});
