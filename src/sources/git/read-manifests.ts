import { isForeignPath } from '../../parsers/changelog/find-changelogs.ts';
import { isParsableManifest, parseManifest, type PackageManifest } from '../../parsers/package-manifest.ts';
import { decodeText } from '../files/read-text.ts';
import { readPartialClone } from './partial-clone.ts';
import { listTreeFiles, readBlobs } from './read-tree.ts';

export interface ManifestTree {
  /** Every file of the commit. */
  files: string[];
  /** By path. Omits manifests that are invalid or that a blobless clone cannot fetch. */
  manifests: Map<string, PackageManifest>;
}

/** Reads the package manifests of `commit`. Returns undefined for a treeless clone. */
export async function readManifests(directory: string, commit: string): Promise<ManifestTree | undefined> {
  if ((await readPartialClone(directory))?.treeless) return undefined;
  const files = await listTreeFiles(directory, commit);
  const entries = [...files].flatMap(([path, hash]) =>
    hash && isParsableManifest(path) && !isForeignPath(path) ? { path, hash } : [],
  );
  const blobs = await readBlobs(
    directory,
    entries.map(({ hash }) => hash),
  );
  const manifests = new Map<string, PackageManifest>();
  for (const { path, hash } of entries) {
    const blob = blobs.get(hash);
    const manifest = blob && parseManifest(path, decodeText(blob));
    if (manifest) manifests.set(path, manifest);
  }
  return { files: [...files.keys()], manifests };
}
