import { isUtf8 } from 'node:buffer';
import type { Reporter } from '../../model/reporter.ts';
import { decodeText } from '../files/read-text.ts';
import { fetchBlobs, readPartialClone } from '../git/partial-clone.ts';
import { streamBlobs } from '../git/read-blobs.ts';

const MAX_MEGABYTES = 16;

/** Yields each of `files` that is available, with its text. Files that share a blob are adjacent. */
export type TextReader = <File extends { path: string; hash: string }>(files: File[]) => AsyncGenerator<[File, string]>;

/**
 * Creates a `TextReader` that starts one git process per call. It never requests `missingHashes`, which a partial clone
 * would fetch one by one, and adds the paths that it could not read to `unavailablePaths`.
 */
export function createTextReader(
  directory: string,
  { missingHashes, unavailablePaths }: { missingHashes: Set<string>; unavailablePaths: Set<string> },
  reporter: Reporter,
): TextReader {
  return async function* (files) {
    const pending = Map.groupBy(files, ({ hash }) => hash);
    const hashes = [...pending.keys()].filter((hash) => !missingHashes.has(hash));
    for await (const { hash, content } of streamBlobs(directory, hashes, MAX_MEGABYTES * 2 ** 20)) {
      const text = content && decodeText(content);
      const hasInvalidBytes = content && text?.includes('\uFFFD') && !isUtf8(content);
      for (const file of pending.get(hash) ?? []) {
        if (hasInvalidBytes) reporter.skip('characters that are not UTF-8 in changelogs and note fragments', file.path);
        if (text === null) reporter.skip(`changelogs and note fragments over ${MAX_MEGABYTES} MB`, file.path);
        else yield [file, text];
      }
      pending.delete(hash);
    }
    for (const { path } of [...pending.values()].flat()) unavailablePaths.add(path);
  };
}

/** Creates a `TextReader` for a few files. A partial clone fetches those of each call in one request. */
export function createFetchingTextReader(directory: string, reporter: Reporter): TextReader {
  return async function* (files) {
    const clone = files.length > 0 ? await readPartialClone(directory) : null;
    const hashes = files.map(({ hash }) => hash);
    const missingHashes = clone ? await fetchBlobs(directory, clone.remote, hashes) : new Set<string>();
    const unavailablePaths = new Set<string>();
    yield* createTextReader(directory, { missingHashes, unavailablePaths }, reporter)(files);
    if (unavailablePaths.size === 0) return;
    reporter.warn(
      `This clone lacks ${[...unavailablePaths].join(', ')} and cannot fetch that, so the result may be incomplete.`,
    );
  };
}
