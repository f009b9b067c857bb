import { findChangelogs, isForeignPath } from '../../parsers/changelog/find-changelogs.ts';
import { isManifest, type PackageManifest } from '../../parsers/package-manifest.ts';
import type { ManifestTree } from '../../sources/git/read-manifests.ts';
import { compareText } from '../releases/versions.ts';

export interface PackageFiles {
  /** The files that each change touches, by change id. */
  paths: Map<string, string[]>;
  /** The tip of the default branch. */
  tree?: ManifestTree | undefined;
}

/** Directories whose children are packages even without a manifest. */
const WORKSPACE_DIRECTORY = /^(?:|packages|crates|libs?|modules|plugins|apps|services|charts|components)$/;

export const getBaseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export const getParentDirectory = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

const compareDepth = (a: string, b: string): number => a.split('/').length - b.split('/').length || compareText(a, b);

function listDirectories(files: Iterable<string>): Set<string> {
  const directories = new Set(['']);
  for (const file of files) {
    for (let path = getParentDirectory(file); !directories.has(path); path = getParentDirectory(path))
      directories.add(path);
  }
  return directories;
}

/** Finds the directories of packages among the current and former paths of a repository. */
export class DirectoryIndex {
  private readonly current: Set<string>;
  private readonly all: Set<string>;
  /** Directories that have, or had, a manifest or a changelog. */
  private readonly packageRoots: Set<string>;
  private readonly changelogDirectories: Set<string>;
  private readonly byBaseName: Map<string, string[]>;
  private readonly manifests: (PackageManifest & { directory: string })[];
  private readonly manifestsByBaseName: Map<string, DirectoryIndex['manifests']>;

  constructor({ paths, tree }: PackageFiles) {
    const files = new Set(tree?.files);
    for (const changedPaths of paths.values()) for (const path of changedPaths) files.add(path);
    this.current = listDirectories(tree?.files ?? []);
    this.all = listDirectories(files);
    // A page such as `docs/releases.md` does not make the root a package.
    const changelogs = findChangelogs(tree?.files ?? []).filter(
      ({ path, packageDirectory }) => getParentDirectory(path) === packageDirectory,
    );
    this.changelogDirectories = new Set(changelogs.map(({ packageDirectory }) => packageDirectory));
    const manifestPaths = [...files].filter((path) => isManifest(path) && !isForeignPath(path));
    this.packageRoots = this.changelogDirectories.union(new Set(manifestPaths.map(getParentDirectory)));
    this.byBaseName = Map.groupBy(this.all, getBaseName);
    this.manifests = [...(tree?.manifests ?? [])]
      .map(([path, manifest]) => ({ ...manifest, directory: getParentDirectory(path) }))
      .sort((a, b) => Number(b.isPublished) - Number(a.isPublished) || compareDepth(a.directory, b.directory));
    this.manifestsByBaseName = Map.groupBy(this.manifests, ({ name }) => getBaseName(name ?? ''));
  }

  /** False if the repository's paths are unavailable. */
  isKnownMissing(directory: string): boolean {
    return this.all.size > 1 && !this.all.has(directory);
  }

  isRemoved(directory: string): boolean {
    return this.all.has(directory) && !this.current.has(directory);
  }

  /** Returns the directory of the package `name`, then its former directories. `isPath` is true for `api/v1.2.3`. */
  findByName(name: string, isPath: boolean, needsManifest: boolean): string[] {
    if (isPath && this.all.has(name)) return [name];
    const baseName = getBaseName(name);
    const manifests = this.manifestsByBaseName.get(baseName) ?? [];
    const namesakes = (this.byBaseName.get(baseName) ?? []).toSorted(
      (a, b) => Number(this.isRemoved(a)) - Number(this.isRemoved(b)) || compareDepth(a, b),
    );
    const directory =
      (manifests.find((manifest) => manifest.name === name) ?? manifests[0])?.directory ??
      namesakes.find((path) => this.packageRoots.has(path)) ??
      namesakes.find((path) => !needsManifest && WORKSPACE_DIRECTORY.test(getParentDirectory(path)));
    if (!directory) return [];
    const formerDirectories = [...namesakes, ...(this.byBaseName.get(getBaseName(directory)) ?? [])].filter(
      (path) => this.packageRoots.has(path) && this.isRemoved(path),
    );
    return [...new Set([directory, ...formerDirectories])];
  }

  /** Returns the one package that unprefixed tags version, if the repository's root is only a workspace. */
  findUnprefixed(
    projectName: string,
    isCurrentVersion: (version: string) => boolean,
    claimedDirectories: Set<string>,
  ): { directory: string; name: string | null } | undefined {
    const published = this.manifests.filter(
      ({ isPublished, directory }) => isPublished && !claimedDirectories.has(directory),
    );
    if (this.changelogDirectories.has('') || published.some(({ directory }) => directory === '')) return undefined;
    const isWorkspace = this.manifests.some(({ directory }) => directory === '');
    const sameVersion = published.filter(({ version }) => isWorkspace && version !== null && isCurrentVersion(version));
    // Several packages with the tag's version are released together.
    if (sameVersion.length > 0) return sameVersion.length === 1 ? sameVersion[0] : undefined;
    const directory = this.byBaseName
      .get(projectName.toLowerCase())
      ?.find((path) => this.changelogDirectories.has(path) && !claimedDirectories.has(path));
    return directory === undefined ? undefined : { directory, name: null };
  }
}
