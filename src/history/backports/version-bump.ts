/** The added and removed lines of a change, with their `+` or `-`, by path. */
export type ChangedLines = Map<string, string[]>;

const DOCUMENT_EXTENSIONS = ['md', 'mdx', 'markdown', 'rst', 'adoc', 'rdoc', 'html'];
const LOCK_FILE_NAMES = ['package-lock.json', 'npm-shrinkwrap.json', 'pnpm-lock.yaml', 'go.sum', 'go.work.sum'];
/** Selects the files whose lines `changesOnlyVersion` needs. The others are large, and their names suffice. */
export const VERSION_BUMP_PATHSPECS = [
  ...DOCUMENT_EXTENSIONS.map((extension) => `.${extension}`),
  '.lock',
  ...LOCK_FILE_NAMES,
].map((suffix) => `:(top,exclude)*${suffix}`);

const DOCUMENT = new RegExp(
  String.raw`\.(?:${DOCUMENT_EXTENSIONS.join('|')}|\d)$|(?:^|/)(?:docs?|documentation|man|\.?change(?:s|set|log)[\w.]*|news)/|(?:^|/)\.?(?:change|news|history|release|authors|thanks|readme|mailmap)[\w-]*(?:\.txt)?$|(?:swagger|openapi)[^/]*(?:/[^/]+)?\.(?:json|ya?ml)$`,
  'i',
);
const MANIFEST =
  /(?:^|\/)(?:(?:package|composer|deno)\.json|(?:Cargo|pyproject)\.toml|go\.mod|setup\.(?:py|cfg)|pom\.xml|build\.gradle(?:\.kts)?|mix\.exs|Gemfile|[^/]+\.(?:gemspec|csproj)|Chart\.yaml|DESCRIPTION)$/;
/** Files that list dependencies and never the project's own version. */
const DEPENDENCY_FILE = /(?:^|\/)(?:go\.sum|requirements[^/]*\.txt|(?:vendor|third_party|Godeps)\/.*)$/;
const VERSION_FILE =
  /version[^/]*(?:\/[^/]+)?$|(?:^|\/)(?:__(?:init|about)__\.py|\w+ver\.h|Makefile|CMakeLists\.txt|configure\.ac|[^/]+\.(?:json|ya?ml|toml|xml|properties|spec|cfg|cff))$/i;

const VERSION_NUMBER = /\d+(?:\.\d+)+/g;
const VERSION_LINE = /\d\.\d|version|release|major|minor|patch|date|\d{4}-\d\d|^[+-]\W*$/i;
const OWN_VERSION_KEY = /^\+\W*(?:app)?version\W/i;

const isLockFile = (path: string): boolean =>
  path.endsWith('.lock') || LOCK_FILE_NAMES.some((name) => path.endsWith(name));

/** Whether a manifest gains a line with a version that is not the project's. */
function updatesDependency(changedLines: ChangedLines, isOwnVersion: (version: string) => boolean): boolean {
  const added = [...changedLines]
    .flatMap(([path, lines]) => (MANIFEST.test(path) ? lines : []))
    .filter((line) => line.startsWith('+'));
  const getVersions = (line: string): string[] => line.match(VERSION_NUMBER) ?? [];
  // Packages of one workspace depend on each other's new versions.
  const newVersions = new Set(added.filter((line) => OWN_VERSION_KEY.test(line)).flatMap(getVersions));
  const isOwn = (version: string): boolean => newVersions.has(version) || isOwnVersion(version);
  return added.map(getVersions).some((versions) => versions.length > 0 && !versions.some(isOwn));
}

export const listVersions = (texts: string[]): Set<string> =>
  new Set(texts.flatMap((text) => text.match(VERSION_NUMBER) ?? []));

export const isDocument = (path: string): boolean => DOCUMENT.test(path);

/**
 * Whether a change to `paths` alters nothing but documents and the project's own version.
 * Without `changedLines`, as in a blobless clone, the file names decide.
 */
export function changesOnlyVersion(
  paths: string[],
  changedLines: ChangedLines | undefined,
  isOwnVersion: (version: string) => boolean,
): boolean {
  const otherPaths = paths.filter((path) => !isDocument(path));
  if (otherPaths.some((path) => DEPENDENCY_FILE.test(path))) return false;
  if (
    otherPaths.some(isLockFile) &&
    otherPaths.every((path) => isLockFile(path) || !(MANIFEST.test(path) || VERSION_FILE.test(path)))
  )
    return false;
  if (changedLines && updatesDependency(changedLines, isOwnVersion)) return false;
  return otherPaths.every((path) => {
    const lines = changedLines?.get(path);
    if (lines) return lines.every((line) => VERSION_LINE.test(line));
    return isLockFile(path) || VERSION_FILE.test(path) || (MANIFEST.test(path) && !path.endsWith('go.mod'));
  });
}
