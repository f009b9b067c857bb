import { type Block, getFirstLine, readBlocks } from './blocks.ts';
import { isArchiveHeading, isCategoryLabel } from './labels.ts';
import { isBlank } from './lines.ts';
import type { SourceLine } from './types.ts';
import { parseVersionHeading, type VersionHeading } from './version-heading.ts';

export interface SectionSource extends Pick<VersionHeading, 'version' | 'packageName' | 'unreleased'> {
  line: number;
  blocks: Block[];
  /** The text under a title that names the release's line. It is prose, whatever its structure. */
  overview?: Block[];
}

type OpenSection = SectionSource & { depth: number };

/** A heading nested in a section is usually about some version, such as a dependency's, and opens no release. */
function opensSection(heading: VersionHeading, block: Block, current: OpenSection | null): boolean {
  if (!current) return true;
  if (block.depth <= current.depth) {
    const isForeign = heading.packageName !== null && heading.packageName !== current.packageName;
    return heading.hasDate || !heading.hasTrailingWords || !isForeign;
  }
  if (heading.version === null) return current.version === null || /unreleased/i.test(getFirstLine(block));
  if (heading.version.replace(/^v/, '') === current.version?.replace(/^v/, '')) return false;
  if (heading.hasDate) return true;
  const isSamePackage = heading.packageName === null || heading.packageName === current.packageName;
  return isSamePackage && !heading.hasTrailingWords && !/^(?:changes|new) /i.test(getFirstLine(block));
}

/** A file titled `Changelog for v1.2` that also has a section for v1.2.0 describes that release in both. */
function mergeOverview(sections: OpenSection[]): OpenSection[] {
  const [title, ...others] = sections;
  const line = /^v?(\d+\.\d+)$/.exec(title?.version ?? '')?.[1];
  const first = others.find(({ version }) => version?.replace(/^v/, '') === `${line}.0`);
  if (!title || !first || first.depth <= title.depth) return sections;
  return others.map((section) => (section === first ? { ...first, overview: title.blocks } : section));
}

function groupBlocks(blocks: Block[]): { preamble: Block[]; sections: SectionSource[] } {
  const preamble: Block[] = [];
  const sections: OpenSection[] = [];
  let current: OpenSection | null = null;
  for (const block of blocks) {
    const title = block.type === 'heading' ? getFirstLine(block) : null;
    const heading = title === null ? null : parseVersionHeading(title);
    if (heading && opensSection(heading, block, current)) {
      const { version, packageName, unreleased } = heading;
      current = { version, packageName, unreleased, line: block.line, depth: block.depth, blocks: [] };
      sections.push(current);
      continue;
    }
    if (title !== null && current && block.depth < current.depth && !isCategoryLabel(title)) current = null;
    if (title !== null && isArchiveHeading(title)) current = null;
    if (current) current.blocks.push(block);
    else if (sections.length === 0) preamble.push(block);
  }
  return { preamble, sections: mergeOverview(sections) };
}

/** Marks up the headings of plain text: a version on an unindented line, and the `**` level of a GNU outline. */
function markPlainHeadings(lines: SourceLine[]): SourceLine[] {
  return lines.map((line, index) => {
    const { text } = line;
    if (/^\*{2,3} \w/.test(text)) return { ...line, text: text.replace(/^\*+/, '###') };
    if (text.length > 120 || !/^(?:[*-] )?[\w[*]/.test(text) || /^[-=]{3}/.test(lines[index + 1]?.text ?? ''))
      return line;
    const title = text.replace(/^[*-] /, '');
    const heading = parseVersionHeading(title);
    if (!heading || heading.hasTrailingWords || /[a-z]\.$/.test(text)) return line;
    const isHeading =
      title === text
        ? heading.hasDate || (isBlank(lines[index - 1]) && (heading.packageName === null || title.length < 50))
        : heading.packageName === null && (heading.hasDate || /^(?:version|release) /i.test(title));
    return isHeading ? { ...line, text: `# ${title}` } : line;
  });
}

/** Splits a changelog into the blocks of each release. `path` gives the version of a file that has no heading for it. */
export function splitSections(path: string, lines: SourceLine[]): SectionSource[] {
  let { preamble, sections } = groupBlocks(readBlocks(lines));
  const fileVersion = /(?<![\d.])v?\d+(?:\.\d+){1,3}(?:-?(?:alpha|beta|rc)\.?\d*)?(?!\.?[\dx])/.exec(
    path.slice(path.lastIndexOf('/') + 1),
  )?.[0];
  if (sections.length <= 1) {
    const plain = groupBlocks(readBlocks(markPlainHeadings(lines)));
    // In Markdown prose, a line that starts with a version is a heading only if lists follow.
    const listCount = plain.sections.filter(({ blocks }) => blocks.some(({ type }) => type === 'item')).length;
    const isProse = /\.mdx?$/i.test(path) && listCount * 2 <= plain.sections.length;
    if (!isProse && plain.sections.length > (sections.length > 0 || fileVersion ? 2 : 0))
      ({ preamble, sections } = plain);
  }

  const hasTitle = preamble[0]?.type === 'heading' && /change ?log|history|news|notes/i.test(getFirstLine(preamble[0]));
  const blocks = preamble.slice(hasTitle ? 1 : 0);
  const [first] = blocks;
  if (!first) return sections;
  const untitled = { packageName: null, line: first.line, blocks };
  if (sections.length === 0 && fileVersion) return [{ ...untitled, version: fileVersion, unreleased: false }];
  // Entries above the first release are not released yet.
  const startsWithEntries = first.type === 'item' || (first.type === 'heading' && isCategoryLabel(getFirstLine(first)));
  return startsWithEntries ? [{ ...untitled, version: null, unreleased: true }, ...sections] : sections;
}
