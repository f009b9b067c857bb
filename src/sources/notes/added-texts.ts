import { parseVersionHeading } from '../../parsers/changelog/version-heading.ts';
import type { ChangelogEntry } from '../../parsers/changelog/types.ts';
import { readAddedLines } from '../git/diff-trees.ts';
import type { ChangeRange } from './fragment-blobs.ts';
import type { FileSection } from './note-files.ts';

/** A change that adds more lines writes a whole section. */
const MAX_ADDED_LINE_COUNT = 80;
/** Each change costs a diff of the whole changelog, so only the newest are compared. */
const MAX_CHANGE_COUNT = 3000;
/** Share of a package's entries without any reference from which its diffs are worth reading. */
const MIN_UNCITED_SHARE = 0.1;
const DOCUMENT_PATH = /\.(?:mdx?|markdown|re?st|txt|adoc|rdoc)$|(?:^|\/)[^/.]+$/i;

const isUncited = ({ prs, issues, numbers, commits }: ChangelogEntry): boolean =>
  [prs, issues, numbers, commits].every(({ length }) => length === 0);

function isReleaseHeading(line: string): boolean {
  const heading = /^\S.*\d/.test(line) ? parseVersionHeading(line.replace(/^(?:#+|[*-]) */, '')) : null;
  if (!heading?.version || heading.hasTrailingWords || heading.unreleased) return false;
  // A list item is a heading only in the form `* 1.2.0 (2020-01-02)`.
  return !/^[*-]/.test(line) || (heading.hasDate && heading.packageName === null);
}

/** Returns the text that each change added to a changelog together with code, by change id. Requires a full clone. */
export async function readAddedTexts(
  directory: string,
  sections: FileSection[],
  changes: ChangeRange[],
  paths: Map<string, string[]>,
): Promise<Map<string, string>> {
  const changelogPaths = new Set(
    [...Map.groupBy(sections, ({ packageDirectory }) => packageDirectory).values()].flatMap((group) => {
      const entries = group.flatMap((section) => section.entries);
      return entries.filter(isUncited).length > entries.length * MIN_UNCITED_SHARE ? group.map(({ path }) => path) : [];
    }),
  );
  const citedIds = new Set(sections.flatMap(({ entries }) => entries.flatMap(({ prs }) => prs.map(String))));
  const getChangelogs = ({ id }: ChangeRange): string[] =>
    paths.get(id)?.filter((path) => changelogPaths.has(path)) ?? [];
  const candidates = (changelogPaths.size > 0 ? changes : [])
    .filter((change) => !citedIds.has(change.id) && getChangelogs(change).length > 0)
    .filter(({ id }) => paths.get(id)?.some((path) => !DOCUMENT_PATH.test(path)))
    .slice(-MAX_CHANGE_COUNT);
  const touchedPaths = [...new Set(candidates.toReversed().flatMap(getChangelogs))];
  const addedLines = await readAddedLines(directory, candidates, touchedPaths, MAX_ADDED_LINE_COUNT);
  return new Map(
    candidates.flatMap(({ id }, changeIndex) => {
      const lines = addedLines[changeIndex];
      // The commit that adds a release's heading bumps the version, and lists the work of others.
      return lines?.length && !lines.some(isReleaseHeading) ? [[id, lines.join('\n')]] : [];
    }),
  );
}
