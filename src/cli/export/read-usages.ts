import { stat } from 'node:fs/promises';
import {
  extractUsages,
  MAX_USAGE_BYTES,
  MAX_USAGE_MEGABYTES,
  type UsageIndex,
  type UsageSource,
} from '../../history/upgrade/usage/extract-usages.ts';
import { MergebookError } from '../../model/errors.ts';
import { formatCount } from '../../model/format.ts';
import type { Reporter } from '../../model/reporter.ts';
import { listFiles } from '../../sources/files/list-files.ts';
import { decodeText, readBytes } from '../../sources/files/read-text.ts';

/** Other hidden files are read, because `.env` and `.github/` hold configuration. */
const isIncludedName = (name: string): boolean => name !== '.git' && name !== 'node_modules';

/** Reads the files and directories of `--uses`, where `-` is standard input. */
export async function readUsages(paths: string[], reporter: Reporter): Promise<UsageIndex> {
  const sources: UsageSource[] = [];
  const binaryFiles: string[] = [];
  let byteCount = 0;
  for (const path of new Set(paths)) {
    const directoryFiles = path === '-' ? null : await listFiles(path, undefined, isIncludedName);
    for (const file of directoryFiles ?? [path]) {
      if (directoryFiles && !(await stat(file)).isFile()) continue;
      const bytes = await readBytes(file, MAX_USAGE_BYTES - byteCount, () => {
        const limit = `the input is over the limit of ${MAX_USAGE_MEGABYTES} MB in total`;
        return new MergebookError(`--uses: with ${file}, ${limit}. Name fewer or smaller files.`);
      });
      byteCount += bytes.length;
      // Identifiers are ASCII, so a comment in a legacy encoding does no harm.
      const text = decodeText(bytes);
      if (!text.includes('\0')) sources.push({ file: file === '-' ? null : file, text });
      else if (directoryFiles) binaryFiles.push(file);
      else throw new MergebookError(`--uses: ${file} is not a text file.`);
    }
  }
  if (binaryFiles.length > 0)
    reporter.warn(`--uses: skipped ${formatCount(binaryFiles.length, 'binary file')}, such as ${binaryFiles[0]}.`);
  const usages = extractUsages(sources);
  if (usages.size === 0) reporter.warn('--uses: the input has no flag, key or other name to look for.');
  return usages;
}
