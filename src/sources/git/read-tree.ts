import { fetchBlobs, readPartialClone } from './partial-clone.ts';
import { streamBlobs } from './read-blobs.ts';
import { streamGitFields } from './run-git.ts';

/** Each file's path, and the hash of its content where it is a regular file. */
export async function listTreeFiles(directory: string, commit: string): Promise<Map<string, string | undefined>> {
  const files = new Map<string, string | undefined>();
  for await (const entries of streamGitFields(directory, ['ls-tree', '-r', '-z', '--full-tree', commit])) {
    for (const entry of entries) files.set(entry.slice(entry.indexOf('\t') + 1), /^100\d+ blob (\w+)/.exec(entry)?.[1]);
  }
  return files;
}

/** Reads blobs by hash. A blobless clone fetches them in one request; unavailable blobs are omitted. */
export async function readBlobs(directory: string, hashes: string[]): Promise<Map<string, Buffer>> {
  if (hashes.length === 0) return new Map();
  const clone = await readPartialClone(directory);
  const missing = clone ? await fetchBlobs(directory, clone.remote, hashes) : new Set<string>();
  const blobs = new Map<string, Buffer>();
  for await (const { hash, content } of streamBlobs(directory, new Set(hashes).difference(missing), Infinity))
    if (content) blobs.set(hash, content);
  return blobs;
}
