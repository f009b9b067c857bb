import picomatch from 'picomatch';
import { redactLine } from '../../markdown/redaction/redact-line.ts';
import type { Dependency, DependencySet } from '../../model/dependency.ts';
import { MANIFEST_FORMATS, type ManifestFormat } from './formats.ts';
import type { Manifest } from './manifest.ts';

/** The manifests of one commit that can affect one package. */
export interface ManifestSnapshot {
  /** The package's directory. `''` is the whole repository, which includes its workspace members. */
  directory: string;
  paths: string[];
  /** Returns undefined if `path` is not in `paths`, and null if the file is unreadable. */
  getManifest: (path: string) => Manifest | null | undefined;
}

const MAX_TEXT_LENGTH = 300;
/** Each wildcard multiplies the time that a match can take. */
const MAX_WILDCARDS = 4;

/** Returns the paths of the files of `format` in `directory`, then those in its ancestors that can be the workspace. */
export function listManifestPaths(directory: string, { fileNames, hasWorkspaces }: ManifestFormat): string[] {
  const segments = directory.split('/').filter(Boolean);
  const paths: string[] = [];
  for (let depth = segments.length; depth >= (hasWorkspaces ? 0 : segments.length); depth--)
    paths.push(...fileNames.map((name) => [...segments.slice(0, depth), name].join('/')));
  return paths;
}

/** Removes credentials, control characters and a URL's query, which can hold a signature under any name. */
const sanitizeText = (text: string): string =>
  redactLine(text.replace(/\p{C}/gu, '').replace(/\?[\w.-]+=[^#\s]*/g, '')).slice(0, MAX_TEXT_LENGTH);

function findMemberPaths({ paths }: ManifestSnapshot, patterns: string[], fileName: string): string[] {
  const createMatcher = (isExclusion: boolean): ((path: string) => boolean) =>
    picomatch(
      patterns
        .filter(
          (pattern) => pattern.startsWith('!') === isExclusion && pattern.split(/\*+/).length <= MAX_WILDCARDS + 1,
        )
        .map((pattern) => `${pattern.replace(/^!?(?:\.\/)?|\/$/g, '').slice(0, MAX_TEXT_LENGTH)}/${fileName}`),
      { windows: false, noextglob: true },
    );
  const [isIncluded, isExcluded] = [createMatcher(false), createMatcher(true)];
  return paths.filter((path) => path !== fileName && isIncluded(path) && !isExcluded(path));
}

/** Returns one entry per name. Distinct requirements, as for several targets or members, are joined. */
function mergeDependencies(dependencies: Dependency[], ownNames: Set<string | undefined>): Dependency[] {
  const versionsByName = new Map<string, Set<string>>();
  for (const [name, version] of dependencies) {
    const versions = versionsByName.getOrInsertComputed(name, () => new Set());
    if (version !== null && !ownNames.has(name)) versions.add(version);
  }
  return [...versionsByName].map(([name, versions]) => [
    sanitizeText(name),
    [...versions].map(sanitizeText).sort().join(' | ') || null,
  ]);
}

/** Returns null if the dependencies are unknown. */
function resolveFormat(snapshot: ManifestSnapshot, format: ManifestFormat): Dependency[] | null {
  const { directory, getManifest } = snapshot;
  const paths = listManifestPaths(directory, format);
  const own = getManifest(paths[0] ?? '');
  if (own === undefined) return format.hasAlternatives ? null : [];

  const patterns = directory === '' ? paths.flatMap((path) => getManifest(path)?.members ?? []) : [];
  const members = findMemberPaths(snapshot, patterns, format.fileNames[0]).map(getManifest);
  // Beside published members, a private root or member holds examples and tools.
  const hasPublishedMember = members.some((member) => member && !member.isPrivate);
  const dependencies: Dependency[] = [];
  for (const manifest of [own, ...members].filter((member) => !hasPublishedMember || !member?.isPrivate)) {
    if (!manifest?.dependencies) return null;
    for (const dependency of manifest.dependencies) {
      const resolved = Array.isArray(dependency)
        ? dependency
        : paths
            .values()
            .map((path) => getManifest(path)?.shared?.get(dependency.key))
            .find(Boolean);
      if (!resolved) return null;
      dependencies.push(resolved);
    }
  }
  return mergeDependencies(dependencies, new Set([own, ...members].map((manifest) => manifest?.name)));
}

/** Returns the dependencies of a package, or null if its directory has no manifest. */
export function resolveDependencies(snapshot: ManifestSnapshot): DependencySet | null {
  const hasManifest = (format: ManifestFormat): boolean =>
    snapshot.getManifest(listManifestPaths(snapshot.directory, format)[0] ?? '') !== undefined;
  if (!MANIFEST_FORMATS.some(hasManifest)) return null;
  const set: DependencySet = {};
  for (const format of MANIFEST_FORMATS) {
    const dependencies = resolveFormat(snapshot, format);
    if (dependencies) set[format.ecosystem] = dependencies;
  }
  return set;
}
