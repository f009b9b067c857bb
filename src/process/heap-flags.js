import { totalmem } from 'node:os';

const HEAP_LIMIT_FLAG = /--max[-_]old[-_]space[-_]size/;
/** Nearly all that a build allocates early on stays in use, so collecting before 400 MB is wasted work. */
const HEAP_GROWTH_FLAGS = [
  '--min-semi-space-size=32',
  '--max-semi-space-size=32',
  '--initial-old-space-size=400',
  '--heap-growing-percent=70',
];

/**
 * V8 flags that size the heap for a build, or none if the user has set a limit. By default V8 stops at 2 GB on a
 * machine with 8, and lets the heap grow to several times the live size.
 * @returns {string[]}
 */
export function getHeapFlags() {
  if (HEAP_LIMIT_FLAG.test([...process.execArgv, process.env['NODE_OPTIONS']].join(' '))) return [];
  const memoryBytes = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return [`--max-old-space-size=${Math.floor((memoryBytes * 0.75) / 2 ** 20)}`, ...HEAP_GROWTH_FLAGS];
}
