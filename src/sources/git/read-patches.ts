import { buffer } from 'node:stream/consumers';
import { readPartialClone } from './partial-clone.ts';
import { runGit, streamGit } from './run-git.ts';

/** The difference between two commits. `parent` is null for a root commit. */
export interface CommitRange {
  hash: string;
  parent: string | null;
}

const DIFF_TREE = ['diff-tree', '--stdin', '-r', '--root', '--no-renames', '--no-ext-diff', '--no-textconv'];
/** A range whose changed files are larger in total, before and after, is not diffed. */
const MAX_BLOB_BYTES = 1024 * 1024;
/** The number of ranges per git process, which bounds the size of its output. */
const BATCH_SIZE = 250;
const GITLINK_MODE = '160000';

export const formatRanges = (ranges: CommitRange[]): string =>
  ranges.map(({ hash, parent }) => (parent ? `${hash} ${parent}\n` : `${hash}\n`)).join('');

/** Splits the output of `diff-tree --stdin` by commit hash. A commit without differences is absent. */
function splitByCommit(output: string): Map<string, string> {
  const parts = output.split(/(?<![^\n])([\da-f]{40,64})\n/);
  return new Map(parts.flatMap((hash, index) => (index % 2 === 1 ? [[hash, parts[index + 1] ?? '']] : [])));
}

/** Returns the modes, blob ids and paths that each range changes, which requires no blob. */
const readRawDiffs = async (
  directory: string,
  ranges: CommitRange[],
  pathspecs: string[],
): Promise<Map<string, string>> =>
  splitByCommit(await runGit(directory, [...DIFF_TREE, '--raw', '--', ...pathspecs], { input: formatRanges(ranges) }));

const listBlobs = (rawDiff: string): string[] =>
  [...rawDiff.matchAll(/^:(\d+) (\d+) (\w+) (\w+)/gm)].flatMap(([, oldMode, newMode, oldBlob = '', newBlob = '']) =>
    [oldMode, newMode].includes(GITLINK_MODE) ? [] : [oldBlob, newBlob].filter((blob) => /[^0]/.test(blob)),
  );

/** Returns the ranges whose blobs are all present and small, in batches. A partial clone has none: it would fetch. */
async function selectReadable(
  directory: string,
  ranges: CommitRange[],
  rawDiffs: Map<string, string>,
): Promise<CommitRange[][]> {
  if (await readPartialClone(directory)) return [];
  const blobs = new Set(rawDiffs.values().flatMap(listBlobs));
  const listing = await runGit(directory, ['cat-file', '--buffer', '--batch-check'], {
    input: [...blobs].map((blob) => `${blob}\n`).join(''),
    env: { GIT_NO_LAZY_FETCH: '1' },
  });
  const sizes = new Map(listing.matchAll(/^(\w+) blob (\d+)$/gm).map(([, blob, size]) => [blob, Number(size)]));
  const getSize = ({ hash }: CommitRange): number =>
    listBlobs(rawDiffs.get(hash) ?? '').reduce((sum, blob) => sum + (sizes.get(blob) ?? Infinity), 0);
  const readable = ranges.filter((range) => getSize(range) <= MAX_BLOB_BYTES);
  return [...Map.groupBy(readable, (_, index) => Math.floor(index / BATCH_SIZE)).values()];
}

/**
 * Returns an id per commit hash that is equal for equal patches: that of `git patch-id` where the blobs are present,
 * otherwise the blob ids before and after.
 */
export async function readPatchIds(directory: string, ranges: CommitRange[]): Promise<Map<string, string>> {
  if (ranges.length === 0) return new Map();
  const patchIds = await readRawDiffs(directory, ranges, []);
  for (const batch of await selectReadable(directory, ranges, patchIds)) {
    // One line of context tolerates nearby differences between branches.
    const args = [...DIFF_TREE, '--patch', '--unified=1', '--full-index'];
    const patches = await buffer(streamGit(directory, args, { input: formatRanges(batch) }));
    const output = await runGit(directory, ['patch-id', '--stable'], { input: patches });
    for (const [, patchId = '', hash = ''] of output.matchAll(/^(\w+) (\w+)$/gm)) patchIds.set(hash, patchId);
  }
  return patchIds;
}

/** Returns the added and removed lines of each file, with their `+` or `-`, by path. Moved lines are omitted. */
function parseChangedLines(patch: string): Map<string, string[]> {
  const files = patch.split(/(?<![^\n])diff --git /).slice(1);
  return new Map(
    files.map((file) => {
      const [header = '', ...hunks] = file.split('\n@@ ');
      const path = /^.* "?b\/(.*?)"?\n/.exec(header)?.[1] ?? '';
      const lines = new Set(hunks.flatMap((hunk) => hunk.match(/(?<=\n)[+-].*/g) ?? []));
      const isMoved = (line: string): boolean => lines.has(`+${line.slice(1)}`) && lines.has(`-${line.slice(1)}`);
      return [path, [...lines].filter((line) => !isMoved(line))];
    }),
  );
}

/** Returns the changed lines by commit hash and path, for the ranges whose blobs in `pathspecs` are present. */
export async function readChangedLines(
  directory: string,
  ranges: CommitRange[],
  pathspecs: string[],
): Promise<Map<string, Map<string, string[]>>> {
  const linesByHash = new Map<string, Map<string, string[]>>();
  if (ranges.length === 0) return linesByHash;
  for (const batch of await selectReadable(directory, ranges, await readRawDiffs(directory, ranges, pathspecs))) {
    const args = [...DIFF_TREE, '--patch', '--unified=0', '--', ...pathspecs];
    const patches = await runGit(directory, args, { input: formatRanges(batch) });
    for (const [hash, patch] of splitByCommit(patches)) linesByHash.set(hash, parseChangedLines(patch));
  }
  return linesByHash;
}
