import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { formatRanges, type CommitRange } from './read-patches.ts';
import { streamGit, streamGitFields } from './run-git.ts';

/** A path with its blob hashes. A hash is null where the path is absent or is not a regular file. */
export interface FileDiff {
  path: string;
  before: string | null;
  after: string | null;
}

/** Rename detection would read the files, which a blobless clone fetches one by one. */
const DIFF_TREE = ['diff-tree', '--stdin', '-r', '--root', '--always', '--no-renames'];
/** Keeps the command line below the limit of Windows. */
const MAX_PATHSPEC_LENGTH = 16_000;

/** Returns a pathspec for the files directly in `directory`, where `''` is the root. */
export const toDirectoryPathspec = (directory: string): string =>
  `:(top,glob)${directory.replace(/[\\*?[]/g, '\\$&')}${directory && '/'}*`;

/** Returns the files that differ in each of `ranges`. `pathspecs` are an optimisation: other files may be included. */
export async function readFileDiffs(
  directory: string,
  ranges: CommitRange[],
  pathspecs: string[],
): Promise<FileDiff[][]> {
  const diffs: FileDiff[][] = [];
  if (ranges.length === 0) return diffs;
  const args = [
    ...DIFF_TREE,
    '-z',
    '--raw',
    '--',
    ...(pathspecs.join(' ').length > MAX_PATHSPEC_LENGTH ? [] : pathspecs),
  ];
  let status: string | undefined;
  for await (const fields of streamGitFields(directory, args, { input: formatRanges(ranges) })) {
    for (const field of fields) {
      if (status !== undefined) {
        const [oldMode, newMode, oldHash = null, newHash = null] = status.slice(1).split(' ');
        const [before, after] = [
          oldMode?.startsWith('100') ? oldHash : null,
          newMode?.startsWith('100') ? newHash : null,
        ];
        diffs.at(-1)?.push({ path: field, before, after });
        status = undefined;
      } else if (field.startsWith(':')) status = field;
      else diffs.push([]);
    }
  }
  return diffs;
}

/** Returns the lines that each of `ranges` adds to `paths`, or null where it adds more than `maxLineCount`. */
export async function readAddedLines(
  directory: string,
  ranges: CommitRange[],
  paths: string[],
  maxLineCount: number,
): Promise<(string[] | null)[]> {
  const pathspecs: string[] = [];
  let length = 0;
  for (const pathspec of paths.map((path) => `:(top,literal)${path}`))
    if ((length += pathspec.length) <= MAX_PATHSPEC_LENGTH) pathspecs.push(pathspec);
  const addedLines: string[][] = [];
  if (ranges.length === 0 || pathspecs.length === 0) return addedLines;

  const format = ['-p', '-U0', '--no-ext-diff', '--no-textconv', '--output-indicator-new=>'];
  const output = streamGit(directory, [...DIFF_TREE, ...format, '--', ...pathspecs], {
    input: formatRanges(ranges),
  });
  for await (const line of createInterface({ input: Readable.from(output), crlfDelay: Infinity })) {
    const lines = addedLines.at(-1);
    if (line === ranges[addedLines.length]?.hash) addedLines.push([]);
    else if (line.startsWith('>') && lines && lines.length <= maxLineCount) lines.push(line.slice(1));
  }
  return addedLines.map((lines) => (lines.length > maxLineCount ? null : lines));
}
