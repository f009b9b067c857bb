import { getVersionKey } from '../../history/notes/sections/version-key.ts';
import { getBaseName } from '../../history/packages/directory-index.ts';
import { getPrefixName } from '../../history/releases/versions.ts';
import { MergebookError } from '../../model/errors.ts';
import type { Release } from '../../model/release.ts';
import { readBlocks, type Block } from '../../parsers/changelog/blocks.ts';
import { readMarkdownLines } from '../../parsers/changelog/formats/read-lines.ts';
import { restructuredTextFormat } from '../../parsers/changelog/formats/restructured-text.ts';
import { splitLines } from '../../parsers/changelog/lines.ts';
import { splitSections, type SectionSource } from '../../parsers/changelog/split-sections.ts';
import { parseVersionHeading } from '../../parsers/changelog/version-heading.ts';

export interface Changelog {
  path: string;
  /** With its byte-order mark and line endings. */
  text: string;
}

type ReleaseName = Pick<Release, 'tag' | 'series'>;

const MAX_HEADING_DEPTH = 6;
/** A line that belongs to the heading below it. */
const ANCHOR_LINE = /^\s*<a (?:name|id)=[^<>]*>(?:<\/a>)?\s*$/;
/** A title such as `# Changelog for 1.9`, which starts no release. */
const VERSIONED_TITLE = /^((?:(?!#)[^\n]*\n){0,20})\uFEFF?# Change ?log for .*/i;
const LINK_DEFINITION = /^\[[^\]]+\]: /;

/** The last line of front matter would be read as an underlined heading. */
const blankFrontMatter = (text: string): string =>
  text.replace(/^\uFEFF?---\r?\n.*?\n---(?=\r?\n|$)/s, (block) => block.replace(/.+/g, ''));

const listSections = ({ path, text }: Changelog): SectionSource[] =>
  splitSections(path, readMarkdownLines(path, blankFrontMatter(text).replace(VERSIONED_TITLE, '$1# Changelog')));

/** Throws unless the changelog is Markdown. MDX is refused too, because it would read a note's `{a}` as code. */
export function checkChangelogFormat({ path, text }: Changelog): void {
  const isOtherMarkup = /\.(?:mdx|adoc|asciidoc|rdoc|html?|json|ya?ml)$/i.test(path);
  if (!isOtherMarkup && !restructuredTextFormat.matches(path, text)) return;
  throw new MergebookError(
    `${path} is ${isOtherMarkup ? 'not plain Markdown' : 'reStructuredText'}, and --prepend writes only Markdown. ` +
      'Export the release without --prepend, and convert it.',
  );
}

/** Returns the section of `release`. In a file that serves several packages, its heading must name the package. */
export function findSection(changelog: Changelog, { tag, series }: ReleaseName): SectionSource | undefined {
  const ownName = getBaseName(getPrefixName(series)).toLowerCase();
  const isOwnPackage = (name: string | null): boolean =>
    name === null ||
    (ownName === '' ? !changelog.text.includes(`${name}@`) : getBaseName(name).toLowerCase() === ownName);
  return listSections(changelog).find(
    ({ version, packageName }) => getVersionKey(version ?? '') === getVersionKey(tag) && isOwnPackage(packageName),
  );
}

/** Whether the changelog lists anything under a heading such as "Unreleased". */
export const hasUnreleasedEntries = (changelog: Changelog): boolean =>
  listSections(changelog).some(({ version, blocks }) => version === null && blocks.some(({ type }) => type === 'item'));

const listHeadings = (text: string): Block[] =>
  readBlocks(splitLines(blankFrontMatter(text))).filter(({ type }) => type === 'heading');

/** Moves the headings of `markdown` so that the highest has `depth`. */
function shiftHeadings(markdown: string, depth: number): string {
  // A skipped region may have headings too.
  const headings = listHeadings(markdown.replace(/^<!--.*-->$/gm, ''));
  const shift = depth - Math.min(...headings.map((heading) => heading.depth));
  const lines = markdown.split('\n');
  for (const { line, depth: oldDepth } of headings) {
    const marker = '#'.repeat(Math.min(oldDepth + shift, MAX_HEADING_DEPTH));
    lines[line - 1] = lines[line - 1]?.replace(/^#+/, marker) ?? '';
  }
  return lines.join('\n');
}

/** Returns the index of the line before which a release goes, and the depth of its heading. */
function findInsertionPoint(changelog: Changelog, lines: string[]): { lineIndex: number; depth: number } {
  const sections = listSections(changelog);
  const headings = listHeadings(changelog.text);
  const getHeading = (section: SectionSource | undefined): Block | undefined =>
    headings.find(({ line }) => line === section?.line);
  const latest = sections.find(({ version }) => version !== null);
  const latestHeading = getHeading(latest);
  if (latestHeading) {
    const isOverlined = latestHeading.depth === 0;
    let lineIndex = latestHeading.line - 1 - Number(isOverlined);
    for (let index = lineIndex - 1; index >= 0; index--) {
      if (ANCHOR_LINE.test(lines[index] ?? '')) lineIndex = index;
      else if (lines[index]?.trim() !== '') break;
    }
    return { lineIndex, depth: Math.max(1, latestHeading.depth) };
  }
  if (latest && parseVersionHeading(lines[latest.line - 1] ?? '')) {
    throw new MergebookError(
      `${changelog.path}:${latest.line}: the release has no Markdown heading, and --prepend writes only Markdown.`,
    );
  }
  const [title] = headings;
  const unreleasedHeading = getHeading(sections[0]);
  const depth = unreleasedHeading?.depth ?? (title ? Math.max(1, title.depth) + 1 : 2);
  const next = headings.find(
    ({ line, depth: other }) => line > ((unreleasedHeading ?? title)?.line ?? 0) && other <= depth,
  );
  const endIndex = lines.findLastIndex((line) => line.trim() !== '' && !LINK_DEFINITION.test(line)) + 1;
  return { lineIndex: next ? next.line - 1 : endIndex, depth };
}

/**
 * Inserts the text of a release above the changelog's latest one, at that heading level. It only adds characters. A
 * heading is supplied if `markdown` has none that names the release.
 */
export function insertSection(changelog: Changelog, release: ReleaseName, markdown: string): string {
  const { path, text } = changelog;
  const [, byteOrderMark = '', content = ''] = /^(\uFEFF?)(.*)$/s.exec(text) ?? [];
  const lineEnding = /\r\n?|\n/.exec(content)?.[0] ?? '\n';
  const lines = content.split(/(?<=[\n\u2028\u2029]|\r(?!\n))/);
  const { lineIndex, depth } = findInsertionPoint(changelog, lines);

  const hasHeading = findSection({ path: 'section.md', text: markdown }, release) !== undefined;
  const section = shiftHeadings(hasHeading ? markdown : `# ${release.tag}\n\n${shiftHeadings(markdown, 2)}`, depth);
  const [before, after] = [lines.slice(0, lineIndex).join(''), lines.slice(lineIndex).join('')];
  const isBlankAbove = (lines[lineIndex - 1] ?? '').trim() === '';
  const gapAbove = isBlankAbove ? '' : /[\r\n]$/.test(before) ? '\n' : '\n\n';
  const gapBelow = (lines[lineIndex] ?? '').trim() === '' ? '' : '\n';
  const result = byteOrderMark + before + (gapAbove + section + gapBelow).replaceAll('\n', lineEnding) + after;

  if (!findSection({ path, text: result }, release)) {
    throw new MergebookError(
      `${path}:${lineIndex + 1}: a section inserted here could not be read back. Close any code block or comment above it.`,
    );
  }
  return result;
}
