import { type Block, flattenBlocks, getFirstLine } from './blocks.ts';
import { formatProse } from './entries/paragraphs.ts';
import { findAdvisoryIds, removeDuplicates } from './entries/parse-entry.ts';
import { joinLines } from './lines.ts';
import type { ChangelogAdvisory, ChangelogEntry } from './types.ts';
import { stripMarkup } from './version-heading.ts';

/** The advisories of one entry share its text, so their count bounds the size of the output. */
const MAX_ADVISORIES_PER_ENTRY = 64;
const LEVEL = '(critical|high|important|medium|moderate|low)';
const RATING = new RegExp(
  String.raw`\b(?:rating|severity)\W{1,8}${LEVEL}\b|\b${LEVEL}\W{1,3}severity|[(–-] ?${LEVEL}(?:, [\d.]+)?(?:\)|$)`,
  'im',
);
const SCORE = new RegExp(
  String.raw`(?:${LEVEL}(?: \(|, )|\b(?:cvss|score)(?: score)?[*:]{0,4} )(?<score>10\.0|\d(?:\.\d)?|10)(?![\d.]*[/:\d])`,
  'i',
);
const VECTOR = /CVSS:\d\.\d(?:\/[A-Z]{1,3}:[A-Z])+/;
const LEADING_IDS =
  /^(?:[[(*, ]{0,4}(?:and )?(?:CVE-\d{4}-\d+|GHSA(?:-\w{4}){3})(?:\]\([^()]*\))?[\])*]{0,3}){1,20}(?: \([a-z]+\)(?=:))?(?::\*\*)?[:.\s–-]*/i;
const DEPENDENCY_UPDATE =
  /\b(?:bump(?:s|ed)?|deps|dependenc(?:y|ies)|vendored|base image|(?:built|compiled?)(?: \w+)? (?:with|using))\b|\b(?:upgrad|updat)(?:e[sd]?|ing)\b.{1,100}?(?:(?:\bv?|go)\d+\.\d|\bimages?\b|\bto pick up)/i;

/** Whether `text` describes the update of a dependency. */
export const isDependencyUpdate = (text: string): boolean => DEPENDENCY_UPDATE.test(text);

function createAdvisory(id: string, text: string, line: number): ChangelogAdvisory {
  const rating = RATING.exec(text)?.slice(1).find(Boolean);
  const score = SCORE.exec(text)?.groups?.['score'];
  return {
    id,
    title: null,
    description: null,
    rating: rating ? rating.charAt(0).toUpperCase() + rating.slice(1).toLowerCase() : null,
    score: score ? Number(score) : null,
    vector: VECTOR.exec(text)?.[0] ?? null,
    fixedVersions: [],
    origin: 'project',
    line,
  };
}

const extractTitle = (line: string): string | null =>
  line
    .replace(LEADING_IDS, '')
    .replace(new RegExp(String.raw` (?:\(${LEVEL}(?:, [\d.]+)?\)|[–-] ${LEVEL})$`, 'i'), '') || null;

/** The ids that a heading announces: those at its start, or in parentheses at its end. */
export function findHeadingIds(heading: string): string[] {
  const title = stripMarkup(heading);
  return findAdvisoryIds(LEADING_IDS.exec(title)?.[0] ?? /\((?:CVE|GHSA)-[^()]*\)$/.exec(title)?.[0] ?? '');
}

/** Reads a section whose heading names advisories. `description` is `body` without the lifted fields. */
export function readAdvisorySection(
  heading: Block,
  body: Block[],
): { advisories: ChangelogAdvisory[]; description: Block[] } {
  const description: Block[] = [];
  const fixedVersions: string[][] = [];
  let isInFixedList = false;
  for (const block of body) {
    const label = stripMarkup(getFirstLine(block));
    if (block.type !== 'item') isInFixedList = /^(?:(?:fixed|patched) versions?\b|fixed in:)/i.test(label);
    if (isInFixedList)
      fixedVersions.push(joinLines(block.lines).match(/(?<![\d.])\d+(?:\.\d+){1,3}(?:-[a-z]+\.?\d+)?/g) ?? []);
    else if (!/^(?:cvss(?: rating| score)?|severity|rating):/i.test(label)) description.push(block);
  }
  const title = getFirstLine(heading);
  const source = joinLines(flattenBlocks([heading, ...body]));
  const fields = {
    ...createAdvisory('', source, heading.line),
    title: extractTitle(title),
    description: formatProse(flattenBlocks(description)) || null,
    fixedVersions: removeDuplicates(fixedVersions.flat()),
    origin: /\b(?:bump|upgrade|update)\b.*\d\.\d/i.test(stripMarkup(title))
      ? ('dependency' as const)
      : ('project' as const),
  };
  return { advisories: findHeadingIds(title).map((id) => ({ ...fields, id })), description };
}

/**
 * Reads the advisories that a list entry names. A later paragraph that starts with an id begins that advisory's details,
 * as in mergebook's export, and `text` is the entry's text without them.
 */
export function readEntryAdvisories(
  entry: ChangelogEntry,
  isDependency: boolean,
): { advisories: ChangelogAdvisory[]; text: string } {
  if (entry.advisoryIds.length === 0) return { advisories: [], text: entry.text };
  const [text = '', ...details] = entry.text.split(/\n\n(?=\[?CVE-\d{4}-\d+(?:\]\([^()]*\))?(?:: | \(|\n))/);
  const summary = text.split('\n', 1)[0] ?? '';
  const origin = isDependency || isDependencyUpdate(summary) ? 'dependency' : 'project';
  const fields = { ...createAdvisory('', text, entry.line), title: extractTitle(summary), origin } as const;
  const advisories = new Map(
    entry.advisoryIds
      .slice(0, MAX_ADVISORIES_PER_ENTRY)
      .map((id): [string, ChangelogAdvisory] => [id, { ...fields, id }]),
  );
  for (const detail of details) {
    const title = detail.split('\n', 1)[0] ?? '';
    const id = findAdvisoryIds(title)[0] ?? '';
    const description = detail.slice(title.length).trim() || null;
    if (id)
      advisories.set(id, { ...createAdvisory(id, title, entry.line), title: extractTitle(title), description, origin });
  }
  return { advisories: [...advisories.values()], text };
}
