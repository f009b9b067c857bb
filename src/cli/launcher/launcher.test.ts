import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { totalmem } from 'node:os';
import { join } from 'node:path';
import { satisfies } from 'semver';
import { expect, test } from 'vitest';
import manifest from '../../../package.json' with { type: 'json' };
import { runProcess } from '../../../test/support/cli.ts';

const COMMAND = join(import.meta.dirname, '../../../scripts/mergebook.js');
const WITH_TOOLS = join(import.meta.dirname, '../../../scripts/with-tools.js');
const overrideProperty = (target: string, name: string, value: string) =>
  `--import=data:text/javascript,Object.defineProperty(${target},'${name}',{value:'${value}'})`;

test.each(['20.20.2', '25.9.0', '26.0.0', '27.1.0'])('agrees with package.json about Node %s', async (version) => {
  const result = await runProcess(process.execPath, [
    overrideProperty('process.versions', 'node', version),
    COMMAND,
    '-V',
  ]);
  expect(result).toEqual(
    satisfies(version, manifest.engines.node)
      ? { status: 0, stdout: `${manifest.version}\n`, stderr: '' }
      : { status: 1, stdout: '', stderr: `mergebook requires Node 26 or later, but this is Node ${version}.\n` },
  );
});

test.each([
  [COMMAND, 'build'],
  [COMMAND, '--help'],
  [WITH_TOOLS, 'node'],
])('on Windows, prints one line that names WSL (%#)', async (...args) => {
  const result = await runProcess(process.execPath, [overrideProperty('process', 'platform', 'win32'), ...args]);
  expect(result).toEqual({ status: 1, stdout: '', stderr: expect.stringMatching(/^.*\bWSL\b.*\n$/) });
});

test.each([
  ['process.on("SIGTERM", () => process.exit(7));', [7, null]],
  ['', [null, 'SIGTERM']],
])('forwards a signal, and exits with the status of the command (%#)', async (handler, ending) => {
  const script = `${handler} console.log("ready"); setTimeout(() => {}, 60_000)`;
  const child = spawn(process.execPath, [WITH_TOOLS, 'node', '-e', script]);
  await once(child.stdout, 'data');
  child.kill('SIGTERM');
  expect(await once(child, 'close')).toEqual(ending);
});

test('gives the heap most of the memory, unless the user has set a limit', async () => {
  const report = `--import=data:text/javascript,process.on('exit',()=>console.error(process.getBuiltinModule('v8').getHeapStatistics().heap_size_limit))`;
  // The supervised child exits first, so the first line is its limit.
  const getHeapLimit = async (...flags: string[]) =>
    Number((await runProcess(process.execPath, [report, ...flags, COMMAND, '--version'])).stderr.split('\n')[0]);
  expect(await getHeapLimit()).toBeGreaterThan(Math.min(totalmem(), process.constrainedMemory() || Infinity) * 0.7);
  expect(await getHeapLimit('--max-old-space-size=100')).toBeLessThan(400 * 2 ** 20);
});
