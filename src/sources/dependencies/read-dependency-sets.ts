import { posix } from 'node:path';
import type { DependencySet } from '../../model/dependency.ts';
import type { Reporter } from '../../model/reporter.ts';
import { MANIFEST_PARSERS } from '../../parsers/manifests/formats.ts';
import type { Manifest } from '../../parsers/manifests/manifest.ts';
import { resolveDependencies } from '../../parsers/manifests/resolve-dependencies.ts';
import { decodeText } from '../files/read-text.ts';
import { fetchBlobs, readPartialClone } from '../git/partial-clone.ts';
import { streamBlobs } from '../git/read-blobs.ts';
import { listManifestBlobs, type PackageRevision } from './manifest-blobs.ts';

const MAX_MEGABYTES = 1;

/** `content` is null if the blob is too large, and undefined if it is unavailable. */
function parseManifestBlob(
  content: Buffer | null | undefined,
  path: string,
  label: string,
  reporter: Reporter,
): Manifest | null {
  if (content === null) reporter.skip(`dependency manifests over ${MAX_MEGABYTES} MB`, `${path} at ${label}`);
  try {
    return (content && MANIFEST_PARSERS.get(posix.basename(path))?.(decodeText(content))) ?? null;
  } catch {
    reporter.skip('broken dependency manifests', `${path} at ${label}`);
    return null;
  }
}

/**
 * Returns the dependencies of each of `revisions`, or null where there is no manifest. One git process reads all
 * manifests, and a blobless clone fetches them in one request. Order `revisions` by version, to keep tree diffs small.
 */
export async function readDependencySets(
  gitDirectory: string,
  revisions: PackageRevision[],
  separatePackages: Set<string>,
  reporter: Reporter,
): Promise<(DependencySet | null)[]> {
  const clone = await readPartialClone(gitDirectory);
  // `readChangedPaths` reports a treeless clone.
  if (clone?.treeless) return revisions.map(() => null);

  const blobs = await listManifestBlobs(gitDirectory, revisions, separatePackages);
  const hashes = new Set(blobs.values().flatMap((hashByPath) => hashByPath.values()));
  const missing = clone ? await fetchBlobs(gitDirectory, clone.remote, [...hashes]) : new Set<string>();
  const contents = new Map<string, Buffer | null>();
  for await (const { hash, content } of streamBlobs(gitDirectory, hashes.difference(missing), MAX_MEGABYTES * 2 ** 20))
    contents.set(hash, content);
  if (contents.size < hashes.size) {
    reporter.warn(
      `This clone lacks ${hashes.size - contents.size} versions of its dependency manifests, and they could not be ` +
        'fetched. Their dependency changes are omitted. Build where the remote can be reached, or from a full clone.',
    );
  }

  const manifests = new Map<string, Manifest | null>();
  const sets = new Map<string, DependencySet | null>();
  return [...blobs].map(([{ directory, label }, hashByPath]) => {
    const getManifest = (path: string): Manifest | null | undefined => {
      const hash = hashByPath.get(path);
      if (hash === undefined) return undefined;
      return manifests.getOrInsertComputed(`${hash} ${posix.basename(path)}`, () =>
        parseManifestBlob(contents.get(hash), path, label, reporter),
      );
    };
    return sets.getOrInsertComputed([directory, ...hashByPath].join('\0'), () =>
      resolveDependencies({ directory, paths: [...hashByPath.keys()], getManifest }),
    );
  });
}
