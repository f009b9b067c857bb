import { expect, test } from 'vitest';
import { createTempDirectory } from '../../test/support/repo.ts';
import { measureCommand } from './measure.ts';

// The benchmark requires /proc.
const testOnLinux = test.runIf(process.platform === 'linux');

const ALLOCATE_MEMORY = 'globalThis.held = Buffer.alloc(150e6, 1);';
const CONSUME_CPU = 'while (process.cpuUsage().user < 5e5);';
const createNodeCommand = (code: string) => [process.execPath, '-e', code];
/** Returns code that spawns a child, which runs `code`, prints a line and waits for its stdin to close. */
const createSpawnCode = (code: string) =>
  `require('child_process').spawn(process.execPath, ['-e', '${code} console.log(); process.stdin.resume()'])`;
const createWaitCode = (child: string) => `require('events').once(${child}.stdout, 'data')`;

testOnLinux('sums the memory of concurrent processes', async () => {
  const concurrentCode = `Promise.all([${createWaitCode(createSpawnCode(ALLOCATE_MEMORY))}, ${createWaitCode(createSpawnCode(ALLOCATE_MEMORY))}]).then(() => setTimeout(process.exit, 1000))`;
  const { peakMemory } = await measureCommand(createNodeCommand(concurrentCode), createTempDirectory());
  expect(peakMemory).toBeGreaterThan(300e6);
  expect(peakMemory).toBeLessThan(600e6);
});

testOnLinux('does not sum the memory of sequential processes', async () => {
  const sequentialCommand = [
    'sh',
    '-c',
    '"$@"; "$@"; "$@"',
    'sh',
    ...createNodeCommand(`${ALLOCATE_MEMORY} setTimeout(() => {}, 500)`),
  ];
  const { peakMemory } = await measureCommand(sequentialCommand, createTempDirectory());
  expect(peakMemory).toBeGreaterThan(150e6);
  expect(peakMemory).toBeLessThan(300e6);
});

testOnLinux.for([
  ['was waited for', `const child = ${createSpawnCode(CONSUME_CPU)}; child.stdin.end()`],
  ['was orphaned', `${createWaitCode(createSpawnCode(CONSUME_CPU))}.then(() => setTimeout(process.exit, 500))`],
])('counts the CPU time of a child that %s', async ([, code]) => {
  expect((await measureCommand(createNodeCommand(code!), createTempDirectory())).cpuTime).toBeGreaterThan(0.48);
});

testOnLinux('counts sleep as wall time only, and timestamps each stderr line', async () => {
  const { wallTime, cpuTime, stderr } = await measureCommand(
    ['sh', '-c', 'echo a >&2; sleep 0.5; echo b >&2'],
    createTempDirectory(),
  );
  expect(cpuTime).toBeLessThan(0.25);
  expect(stderr.map(({ text }) => text)).toEqual(['a', 'b']);
  expect(stderr[1]!.timestamp).toBeGreaterThan(0.5);
  expect(wallTime).toBeGreaterThanOrEqual(stderr[1]!.timestamp);
});

testOnLinux('throws if the command fails', async () => {
  await expect(measureCommand(['sh', '-c', 'echo $((6 * 7)) >&2; exit 3'], createTempDirectory())).rejects.toThrow(
    'status 3:\n42',
  );
});
