import { posix } from 'node:path';
import { isForeignPath } from '../../parsers/changelog/find-changelogs.ts';
import { MANIFEST_FORMATS, MANIFEST_PARSERS } from '../../parsers/manifests/formats.ts';
import { listManifestPaths } from '../../parsers/manifests/resolve-dependencies.ts';
import { readFileDiffs } from '../git/diff-trees.ts';
import { listTreeFiles } from '../git/read-tree.ts';

/** A package at one commit. */
export interface PackageRevision {
  /** A full commit hash. */
  commit: string;
  /** The package's directory, or `''` for the whole repository. */
  directory: string;
  /** Names the commit in messages. */
  label: string;
  /** ISO 8601 in UTC. */
  date?: string | null;
}

const MAX_LITERAL_PATHSPECS = 200;

const listOwnPaths = (directory: string): string[] =>
  MANIFEST_FORMATS.flatMap((format) => listManifestPaths(directory, format));

/** Calls `visit` with the blob hashes at each of `commits`, by path. Omits some paths that `pathspecs` do not match. */
async function walkManifestTrees(
  gitDirectory: string,
  commits: string[],
  pathspecs: string[],
  visit: (commit: string, hashes: Map<string, string>) => void,
): Promise<void> {
  const [first, ...others] = commits;
  if (first === undefined) return;
  const hashes = new Map<string, string>();
  const update = (path: string, hash: string | null | undefined): void => {
    if (!hash) hashes.delete(path);
    else if (MANIFEST_PARSERS.has(posix.basename(path))) hashes.set(path, hash);
  };
  const pairs = others.map((hash, index) => ({ hash, parent: commits[index] ?? null }));
  const [files, diffs] = await Promise.all([
    listTreeFiles(gitDirectory, first),
    readFileDiffs(gitDirectory, pairs, pathspecs),
  ]);
  for (const [path, hash] of files) update(path, hash);
  for (const [index, commit] of commits.entries()) {
    for (const { path, after } of diffs[index - 1] ?? []) update(path, after);
    visit(commit, hashes);
  }
}

/**
 * Returns the hashes of the manifests that can affect each of `revisions`, by path. Reads only trees, and compares
 * each commit with the one before it. Directories in `separatePackages` are not members of the root's workspace.
 */
export async function listManifestBlobs(
  gitDirectory: string,
  revisions: PackageRevision[],
  separatePackages: Set<string>,
): Promise<Map<PackageRevision, Map<string, string>>> {
  const blobs = new Map(revisions.map((revision) => [revision, new Map<string, string>()]));
  const collect = async (
    subset: PackageRevision[],
    pathspecs: string[],
    selectPaths: (revision: PackageRevision, hashes: Map<string, string>) => Iterable<string>,
  ): Promise<void> => {
    const byCommit = Map.groupBy(subset, ({ commit }) => commit);
    await walkManifestTrees(gitDirectory, [...byCommit.keys()], pathspecs, (commit, hashes) => {
      for (const revision of byCommit.get(commit) ?? []) {
        for (const path of selectPaths(revision, hashes)) {
          const hash = hashes.get(path);
          if (hash) blobs.get(revision)?.set(path, hash);
        }
      }
    });
  };
  const toGlob = (fileName: string): string => `:(top,glob)**/${fileName}`;

  // Literal paths let git skip every other directory.
  const ownPaths = [...new Set([...new Set(revisions.map(({ directory }) => directory))].flatMap(listOwnPaths))];
  await collect(
    // In a monorepo, few manifests differ between tags that are close in time.
    revisions.toSorted((a, b) => Date.parse(a.date ?? '0') - Date.parse(b.date ?? '0')),
    ownPaths.length > MAX_LITERAL_PATHSPECS
      ? [...MANIFEST_PARSERS.keys()].map(toGlob)
      : ownPaths.map((path) => `:(top,literal)${path}`),
    ({ directory }) => listOwnPaths(directory),
  );

  const memberNames = MANIFEST_FORMATS.flatMap(({ hasWorkspaces, fileNames }) => (hasWorkspaces ? fileNames[0] : []));
  const isMemberCandidate = (revision: PackageRevision, path: string): boolean => {
    const { dir, base } = posix.parse(path);
    const hasRootManifest = memberNames.includes(base) && blobs.get(revision)?.has(base) === true;
    return hasRootManifest && !separatePackages.has(dir) && !isForeignPath(path);
  };
  await collect(
    revisions.filter(
      (revision) => revision.directory === '' && memberNames.some((name) => blobs.get(revision)?.has(name)),
    ),
    memberNames.map(toGlob),
    (revision, hashes) => hashes.keys().filter((path) => isMemberCandidate(revision, path)),
  );
  return blobs;
}
