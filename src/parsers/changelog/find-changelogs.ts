import type { ChangelogFile } from './types.ts';

const NAME = String.raw`(?:change[-_ ]?logs?|changes|change(?=[-_]archive)|news|(?:version[-_]?|release[-_]?)?history|releases|release[-_ ]?notes|relnotes|whats[-_]?new)`;
const VERSION = String.raw`v?\d{1,4}(?:[._](?:\d{1,4}|x)){0,3}(?:[-.]?(?:alpha|beta|rc|a|b)\.?\d{0,3})?`;
const QUALIFIER = `(?:${VERSION}x?|archived?|old|older|legacy|pre|to|en)`;
const TEXT_EXTENSION = /\.(?:mdx?|markdown|re?st|txt|adoc|asciidoc|rdoc)$/i;
const CHANGELOG_STEM = new RegExp(`^(?:(?:${VERSION}|old)[-_.])?${NAME}(?:[-_.]${QUALIFIER}){0,4}$`, 'i');
const RELEASE_STEM = new RegExp(
  String.raw`^(?:(?:(?:[a-z-]{1,40}\.)?${NAME}|[a-z]{1,20})[-_])?(?=v\d|\d+[._][\dx])${VERSION}(?:[-_](?:notes|${NAME}))?$`,
  'i',
);
/** In a changelog directory, the file of a year or of unreleased work. */
const PERIOD_STEM = /^(?:20\d\d|unreleased)$/i;
const CHANGELOG_DIRECTORY = new RegExp(`^(?:${NAME}|release)(?:[-_]archives?)?$`, 'i');
const DOCUMENTATION_DIRECTORY = /^(?:docs?|documentation|guides|website)$/i;
const FOREIGN_DIRECTORY =
  /^_{0,2}(?:vendor(?:ed|s)?|(?:third|3rd)[-_]?party|node_modules|bower_components|site-packages|godeps|deps|extern(?:als?)?|(?:test[-_]?)?fixtures?|tests?|test[-_]?data|snapshots|examples?|templates?|i18n|l10n|locales?|translations?)_{0,2}$/i;
const WORKSPACE_DIRECTORY = /^(?:packages|crates)$/;
const LANGUAGE_DIRECTORY = /^(?:ar|de|es|fa|fr|hi|id|it|ja|ko|nl|pl|pt|ru|tr|uk|vi|zh)(?:[-_][a-z]{2,4})?$/i;

/** Whether `path` is vendored, a fixture, a template or a translation. A workspace package may have any name. */
export function isForeignPath(path: string): boolean {
  const directories = path.split('/').slice(0, -1);
  return directories.some(
    (name, index) =>
      (FOREIGN_DIRECTORY.test(name) || LANGUAGE_DIRECTORY.test(name)) &&
      !WORKSPACE_DIRECTORY.test(directories[index - 1] ?? ''),
  );
}

/** Whether the name of `path` is as common for the instructions to make a release as for a changelog. */
export const hasAmbiguousName = (path: string): boolean => /(?:^|\/)RELEASE\.\w+$/.test(path);

/** Names an index page after its directory, as site generators do: `changelog/1.2/index.md` is `changelog/1.2.md`. */
export const collapseIndexPage = (path: string): string =>
  path.replace(/(?<=\d|change[-_]?log|release[-_]?notes)\/_?index(?=\.\w+$)/i, '');

function matchChangelog(path: string): ChangelogFile | null {
  const directories = collapseIndexPage(path).split('/');
  const fileName = directories.pop() ?? '';
  const stem = fileName.replace(TEXT_EXTENSION, '');
  const hasChangelogName = CHANGELOG_STEM.test(stem) || (stem !== fileName && hasAmbiguousName(path));
  const isPeriod = PERIOD_STEM.test(stem) && !fileName.endsWith('.txt') && /^change/i.test(directories.at(-1) ?? '');
  if (!hasChangelogName && !isPeriod && (stem === fileName || !RELEASE_STEM.test(stem))) return null;
  // A lower-case name without an extension is usually a script.
  if (stem === fileName && fileName === fileName.toLowerCase() && fileName !== 'changelog') return null;

  if (isForeignPath(path) || directories.some((name) => name.startsWith('.') || /^(?:debian|contributing)$/.test(name)))
    return null;
  const changelogIndex = directories.findLastIndex((name) => CHANGELOG_DIRECTORY.test(name));
  if (!hasChangelogName && (changelogIndex < 0 || changelogIndex < directories.length - 2)) return null;

  const documentationIndex = directories.findIndex(
    (name, index) => DOCUMENTATION_DIRECTORY.test(name) && !WORKSPACE_DIRECTORY.test(directories[index - 1] ?? ''),
  );
  const isInSeries = changelogIndex >= 0 && (/\d/.test(stem) || changelogIndex === 0);
  const packageEnd = documentationIndex >= 0 ? documentationIndex : isInSeries ? changelogIndex : directories.length;
  return { path, packageDirectory: directories.slice(0, packageEnd).join('/') };
}

/** The project's changelogs among the `paths` of a git tree, with the least nested first. */
export function findChangelogs(paths: Iterable<string>): ChangelogFile[] {
  const getDepth = ({ path }: ChangelogFile): number => path.split('/').length;
  return [...paths].flatMap((path) => matchChangelog(path) ?? []).sort((a, b) => getDepth(a) - getDepth(b));
}
