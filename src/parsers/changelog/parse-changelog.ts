import { readBlocks } from './blocks.ts';
import { findRepositoryName } from './entries/references.ts';
import { collapseIndexPage, hasAmbiguousName } from './find-changelogs.ts';
import { readMarkdownLines } from './formats/read-lines.ts';
import { readSection } from './read-section.ts';
import { splitSections } from './split-sections.ts';
import type { ChangelogSection } from './types.ts';

/** Instructions can have one heading with a version, as an example. */
const MIN_AMBIGUOUS_RELEASE_COUNT = 2;

/** Reads the release sections of the changelog at `path`, in file order, for the versions that `isNeeded` accepts. */
export function parseChangelog(
  path: string,
  text: string,
  isNeeded: (version: string | null) => boolean = () => true,
): ChangelogSection[] {
  const repositoryName = findRepositoryName(text);
  const sources = splitSections(collapseIndexPage(path), readMarkdownLines(path, text));
  const releaseCount = sources.filter(({ version }) => version !== null).length;
  if (hasAmbiguousName(path) && releaseCount < MIN_AMBIGUOUS_RELEASE_COUNT) return [];
  return sources
    .filter(({ version }) => isNeeded(version))
    .map((source) => readSection(source, repositoryName))
    .filter(({ version, entries }) => version !== null || entries.length > 0);
}

/** Reads Markdown that describes a single release, such as the body of a GitHub release. */
export function parseReleaseBody(text: string): ChangelogSection {
  const blocks = readBlocks(readMarkdownLines('body.md', text));
  return readSection(
    { version: null, packageName: null, unreleased: false, line: 1, blocks },
    findRepositoryName(text),
  );
}
