import { noteRequiresAction } from '../../message/notes/action-required.ts';
import { detectSecurityFix } from '../../message/notes/security.ts';
import type { EntryContext } from '../labels.ts';
import type { ChangelogEntry, SourceLine } from '../types.ts';
import { findCredits } from './credits.ts';
import { joinSegments, removeRoleTargets, unwrapParagraphs } from './paragraphs.ts';
import { readPrefixes } from './prefixes.ts';
import { NUMBER, PLACEHOLDER, type ReferenceToken, tokenizeReferences, WORDING } from './references.ts';

const ADVISORY_ID = /\b(?:CVE-\d{4}-\d{4,9}|GHSA(?:-[a-z\d]{4}){3})\b/gi;
/** A number after these words names the cause of a change, not the change. */
const CAUSE = /\b(?:introduced|caused|regress\w+|broken|since|follow[- ]?up|revert\w*|added)(?: \w+){0,2} \(?$/i;
/** `bug #12 Text`: a type and a number, without a colon. */
const TYPED_NUMBER = /^(bug|feature|minor|security) (#\d+) /;

export const removeDuplicates = <T>(values: T[]): T[] => [...new Set(values)];

export const findAdvisoryIds = (text: string): string[] =>
  removeDuplicates(
    (text.match(ADVISORY_ID) ?? []).map((id) =>
      /^c/i.test(id) ? id.toUpperCase() : `GHSA${id.slice(4).toLowerCase()}`,
    ),
  );

/** No field holds a reference to another repository, so it stays in the text. */
function formatForeignReferences(tokens: ReferenceToken[]): string {
  const sources = tokens.filter(({ field }) => field === null).map(({ source }) => source);
  return sources.length > 0 ? ` (${sources.join(', ')})` : '';
}

/** Builds the entry of one list item or fragment. Its `text` is empty if `lines` hold only credits. */
export function parseEntry(
  lines: SourceLine[],
  parent: EntryContext,
  repositoryName: string | null = null,
): ChangelogEntry {
  const segments = unwrapParagraphs(lines);
  const credited: ReferenceToken[] = [];
  const mentioned: ReferenceToken[] = [];
  const names: string[][] = [];
  const sigs: string[][] = [];
  let context = parent;
  let hasActionRemark = false;

  for (const [index, segment] of segments.entries()) {
    if (!segment.isProse) continue;
    const source = index === 0 ? segment.text.trimStart().replace(TYPED_NUMBER, '$2 [$1] ') : segment.text;
    const { text, tokens } = tokenizeReferences(source, repositoryName);
    const credits = findCredits(text, index === 0);
    names.push(credits.names);
    sigs.push(credits.sigs);
    hasActionRemark ||= credits.actionRequired;

    const countTokens = (part: string): number => part.match(PLACEHOLDER)?.length ?? 0;
    const wording = text.slice(credits.start, credits.end);
    const wordingTokens = tokens.splice(countTokens(text.slice(0, credits.start)), countTokens(wording)).values();
    for (const token of tokens) credited.push(token);
    segment.text =
      wording.replace(PLACEHOLDER, (placeholder, offset: number) => {
        const token = wordingTokens.next().value;
        const before = wording.slice(Math.max(0, offset - 40), offset);
        if (token && placeholder === WORDING && index === 0 && !CAUSE.test(before)) credited.push(token);
        else if (token && [NUMBER, WORDING].includes(placeholder) && !CAUSE.test(before)) mentioned.push(token);
        return token?.source ?? '';
      }) +
      formatForeignReferences(tokens) +
      credits.punctuation;
    if (index === 0) ({ text: segment.text, context } = readPrefixes(segment.text, parent));
  }

  // Numbers inside the wording are often those of related changes, so they count only if no credit has one.
  const hasCreditedNumber = credited.some(({ field }) => field && field !== 'authors' && field !== 'commits');
  const references = hasCreditedNumber ? credited : [...credited, ...mentioned];
  const getValues = (field: ReferenceToken['field']): string[] =>
    removeDuplicates(references.filter((token) => token.field === field).map(({ value }) => value));
  const tickets = references
    .filter(({ source }) => /^ticket |\/ticket\//i.test(source))
    .map(({ value }) => Number(value));
  const prose = joinSegments(segments.filter(({ isProse }) => isProse));
  const { security, cves } = detectSecurityFix([prose]);
  const fixedCves = new Set(cves);
  const isSecurity = context.security || security;
  const advisoryIds = isSecurity
    ? findAdvisoryIds(prose).filter((id) => context.security || id.startsWith('GHSA') || fixedCves.has(id))
    : [];
  return {
    text: removeRoleTargets(joinSegments(segments.filter(({ text, isProse }) => text !== '' || !isProse))),
    line: lines[0]?.number ?? 1,
    kind: context.kind,
    area: context.area,
    actionRequired: context.actionRequired || hasActionRemark || noteRequiresAction(prose),
    security: isSecurity,
    prs: getValues('prs').map(Number),
    issues: getValues('issues').map(Number),
    ...(tickets.length > 0 && { tickets }),
    numbers: getValues('numbers').map(Number),
    commits: getValues('commits'),
    authors: removeDuplicates([...getValues('authors'), ...names.flat()]),
    sigs: removeDuplicates(sigs.flat()),
    advisoryIds,
  };
}
