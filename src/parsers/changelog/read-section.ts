import { findHeadingIds, readAdvisorySection, readEntryAdvisories } from './advisories.ts';
import { type Block, flattenBlocks, getFirstLine, LABEL_DEPTH } from './blocks.ts';
import { liftTrailingNames } from './entries/credits.ts';
import { isLeadIn, readIntroducedList } from './entries/lead-in.ts';
import { type EntrySource, expandItem, expandTable } from './entries/list-items.ts';
import { formatProse } from './entries/paragraphs.ts';
import { parseEntry, removeDuplicates } from './entries/parse-entry.ts';
import { CITATION, FINAL_REFERENCE } from './entries/references.ts';
import { applyLabel, type EntryContext, isCategoryLabel, ROOT_CONTEXT } from './labels.ts';
import { joinLines } from './lines.ts';
import { buildOutline, type OutlineNode } from './outline.ts';
import type { SectionSource } from './split-sections.ts';
import type { ChangelogAdvisory, ChangelogEntry, ChangelogSection } from './types.ts';
import { DATE, stripMarkup } from './version-heading.ts';

/** Paragraphs that carry no information, after `DATE` is removed. */
const BOILERPLATE =
  /^\W*(?:(?:released?(?: on| date)?|date)?\W*(?:Changes since \S+)?|unreleased|none|n\/a|nothing(?: has changed| yet| in this release has a release note)?|no (?:\w+ )?changes?|full change ?log: \S+|the kind of \d+ of these was inferred, not stated)\W*$/i;
/** A site cannot load an image by its path in the repository, and would show its source text. */
const RELATIVE_IMAGE = /^!\[[^[\]]*\]\((?!https?:)[^()]*\)$/;
const POINTER = /\b(?:see|refer to|moved to|can be found|available (?:at|on|in)|check out)\b/i;
const CONTRIBUTOR_LIST_INTRODUCTION =
  /(?:\bthank(?:s| you)\b[^.]*\b(?:contribut\w+|people|users)|\b(?:people|authors)\b[^.]*\bcontributed)\b[^.]*:$/i;

interface SectionContent {
  repositoryName: string | null;
  prose: Block[];
  entries: ChangelogEntry[];
  advisories: ChangelogAdvisory[];
}

function isBoilerplate(block: Block): boolean {
  if (block.type === 'table') return /sha\d|hash|checksum|digest/i.test(getFirstLine(block));
  const text = joinLines(block.lines);
  if (block.type === 'paragraph' && RELATIVE_IMAGE.test(text)) return true;
  return block.type !== 'code' && text.length < 200 && BOILERPLATE.test(stripMarkup(text).replace(DATE, ''));
}

function addEntry(content: SectionContent, { lines, context }: EntrySource): void {
  const entry = parseEntry(lines, context, content.repositoryName);
  if (entry.text === '') return;
  const { advisories, text } = readEntryAdvisories(entry, context.role === 'dependencies');
  content.entries.push({ ...entry, text });
  for (const advisory of advisories) content.advisories.push(advisory);
}

/** A heading that titles one change and describes it in prose, as opposed to one that groups entries. */
function isTopic({ heading, blocks, children }: OutlineNode, parent: OutlineNode): boolean {
  const title = getFirstLine(heading ?? undefined);
  if (!parent.heading || heading?.depth === LABEL_DEPTH || blocks[0]?.type !== 'paragraph') return false;
  if (isCategoryLabel(title) || title.startsWith('(')) return false;
  const items = blocks.filter(({ type }) => type === 'item');
  const citingItems = items.filter(({ lines }) => CITATION.test(joinLines(lines)));
  return citingItems.length * 2 <= items.length && children.every((child) => child.heading?.depth === LABEL_DEPTH);
}

const listBlocks = ({ heading, blocks, children }: OutlineNode): Block[] => [
  ...(heading ? [heading] : []),
  ...blocks,
  ...children.flatMap(listBlocks),
];

/** Reads the blocks directly under one heading, and returns those that are prose. */
function readOwnBlocks(content: SectionContent, node: OutlineNode, context: EntryContext): Block[] {
  const blocks = node.blocks.filter((block) => !isBoilerplate(block));
  const isClassified = context.kind !== null || context.actionRequired || context.security;
  // Under a heading such as `Bug fixes` that has no list, each paragraph is an entry.
  const hasParagraphEntries = isClassified && node.children.length === 0 && !blocks.some(({ type }) => type === 'item');
  const prose: Block[] = [];
  const sources: EntrySource[][] = [];
  let previous: EntrySource | undefined;
  let isInContributorList = false;
  let nextIndex = 0;
  for (const [index, block] of blocks.entries()) {
    if (index < nextIndex) continue;
    if (block.type !== 'item')
      isInContributorList = CONTRIBUTOR_LIST_INTRODUCTION.test(joinLines(block.lines).slice(-300));
    if (isInContributorList) continue;
    const rows = block.type === 'table' ? expandTable(block, context) : null;
    if (blocks[index + 1]?.type === 'item' && isLeadIn(block)) {
      nextIndex = index + 1;
      while (blocks[nextIndex]?.type === 'item') nextIndex++;
      const list = readIntroducedList(block, blocks.slice(index + 1, nextIndex), context);
      prose.push(...list.prose);
      sources.push(list.sources);
      previous = list.sources.at(-1);
    } else if (rows) sources.push(rows);
    else if (block.type === 'item' || (block.type === 'paragraph' && hasParagraphEntries)) {
      const expanded = expandItem(block, context);
      sources.push(expanded);
      previous = expanded.at(-1);
    } else if (previous && block.type !== 'paragraph') {
      previous.lines.push({ text: '', number: block.line });
      for (const line of block.lines) previous.lines.push(line);
    } else {
      prose.push(block);
      previous = undefined;
    }
  }
  for (const source of sources.flat()) addEntry(content, source);
  // A final colon introduces the subsections, which are no part of the prose.
  return prose.at(-1)?.lines.at(-1)?.text.trimEnd().endsWith(':') && prose.at(-1)?.lines.length === 1 && node.heading
    ? prose.slice(0, -1)
    : prose;
}

function readNode(content: SectionContent, node: OutlineNode, context: EntryContext): void {
  const prose = readOwnBlocks(content, node, context);
  if (node.heading && prose.length > 0) content.prose.push(node.heading);
  for (const block of prose) content.prose.push(block);

  for (const child of node.children) {
    if (!child.heading) continue;
    const title = getFirstLine(child.heading);
    const advisoryIds = findHeadingIds(title);
    const childContext = applyLabel(context, title);
    if (advisoryIds.length > 0) {
      const { advisories, description } = readAdvisorySection(child.heading, child.blocks);
      const entry = parseEntry(flattenBlocks([child.heading, ...description]), context, content.repositoryName);
      content.entries.push({ ...entry, area: context.area, security: true, advisoryIds });
      content.advisories.push(...advisories);
    } else if (childContext.role === 'skip') continue;
    else if (context.role !== 'kinds' && context.role !== 'dependencies' && isTopic(child, node)) {
      addEntry(content, { lines: flattenBlocks(listBlocks(child)), context });
    } else readNode(content, child, childContext);
  }
}

/** Merges the entries that a section lists twice, such as under its highlights and among its commits. */
function mergeRepeatedEntries(entries: ChangelogEntry[]): ChangelogEntry[] {
  const getKey = ({ text, area, prs, issues, numbers }: ChangelogEntry): string =>
    JSON.stringify([text, area, prs, issues, numbers]);
  return [...Map.groupBy(entries, getKey).values()].flatMap((group) =>
    group.slice(0, 1).map((first) => ({
      ...first,
      kind: group.find(({ kind }) => kind)?.kind ?? null,
      actionRequired: group.some(({ actionRequired }) => actionRequired),
      security: group.some(({ security }) => security),
      commits: removeDuplicates(group.flatMap(({ commits }) => commits)),
      authors: removeDuplicates(group.flatMap(({ authors }) => authors)),
    })),
  );
}

/** In a section without a list, a paragraph that ends with a reference describes that change. */
function readCitingParagraphs(content: SectionContent): void {
  const isEntry = ({ type, lines }: Block): boolean =>
    type === 'paragraph' &&
    FINAL_REFERENCE.test(
      joinLines(lines)
        .slice(-300)
        .replace(/\.?\s*$/, ''),
    );
  for (const { lines } of content.prose.filter(isEntry)) addEntry(content, { lines, context: ROOT_CONTEXT });
  content.prose = content.prose.filter((block) => !isEntry(block));
}

export function readSection(
  { blocks, overview = [], ...heading }: SectionSource,
  repositoryName: string | null,
): ChangelogSection {
  const content: SectionContent = { repositoryName, prose: [], entries: [], advisories: [] };
  readNode(content, buildOutline(blocks), ROOT_CONTEXT);
  if (content.entries.length === 0) readCitingParagraphs(content);
  const introduction = formatProse(flattenBlocks([...overview, ...content.prose]));
  const entries = mergeRepeatedEntries(liftTrailingNames(content.entries));
  const status = blocks[0]?.type === 'paragraph' ? stripMarkup(getFirstLine(blocks[0])) : '';
  const isPointer = POINTER.test(introduction) || /^(?:\[[^[\]]*\]\(|<?https?:)\S*$/.test(introduction);
  return {
    ...heading,
    unreleased: heading.unreleased || /^(?:unreleased|not yet released|expected .{0,30})\W*$/i.test(status),
    introduction,
    pointsElsewhere: entries.length === 0 && introduction.length < 500 && isPointer,
    entries,
    // A section that describes an advisory takes precedence over an entry that mentions it.
    advisories: [...Map.groupBy(content.advisories, ({ id }) => id).values()].flatMap(
      (group) => group.find(({ description }) => description) ?? group.slice(0, 1),
    ),
  };
}
