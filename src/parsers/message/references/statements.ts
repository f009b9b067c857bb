import type { ParsedTitle } from './backport-title.ts';
import type { Targets } from '../message.ts';
import { LIST_SEPARATOR, type TextWithReferences } from './references.ts';

export interface MessageTexts {
  title: TextWithReferences;
  parsedTitle: ParsedTitle;
  prose: TextWithReferences;
}

/** A sentence start, followed by optional words that do not make the verb hypothetical. */
const SENTENCE_START =
  /(?:^|[.!:;,(\]\n]| [-–—] |\d )[\s*_#-]{0,8}(?:(?:this|it|pr|mr|change|commit|patch|is|an?|the|also|just|simply|basically|effectively|functionally|automated|automatic|auto|manual|manually|batch|minimal|clean|direct|straight|combined|squashed|git)[ -]){0,6}$/i;
/** Contexts that do not start a statement: a wrapped line, an unchecked task, a TODO or a condition. */
const FALSE_SENTENCE_START = /(?:[a-z,]\n[a-z ]*|\[ \] [\w ]*|\b(?:TODO|[Ii]f|[Oo]nce|[Ww]hen)\b[^.\n]*)$/;
/** Distinguishes "we could fix x by reverting #1" from "Fix x by reverting #1". */
const HYPOTHETICAL =
  /\b(?:can|could|should|would|will|may|might|was|were|been|tried|tested|verified|confirmed|not|if)\b[^.\n]*$/i;
const COMMIT = /(?:[ ,`]|and |commits? |https?:\/\/\S{1,200}?\/commit\/){0,5}\b([0-9a-f]{7,64})\b(?!…)/iy;

export const createEmptyTargets = (): Targets => ({ prs: [], commits: [], titles: [] });

export const hasTargets = ({ prs, commits, titles }: Targets): boolean =>
  prs.length + commits.length + titles.length > 0;

export function mergeTargets(targetLists: Partial<Targets>[]): Targets {
  return {
    prs: [...new Set(targetLists.flatMap((targets) => targets.prs ?? []))],
    commits: [...new Set(targetLists.flatMap((targets) => targets.commits ?? []))],
    titles: [...new Set(targetLists.flatMap((targets) => targets.titles ?? []))],
  };
}

function parseCommitHashes(text: string, position: number, followsCommitKeyword: boolean): string[] {
  const commits: string[] = [];
  COMMIT.lastIndex = position;
  for (let match = COMMIT.exec(text); match?.[1]; match = COMMIT.exec(text)) {
    if (followsCommitKeyword || (/\d/.test(match[1]) && /[a-f]/i.test(match[1]))) commits.push(match[1].toLowerCase());
  }
  return commits;
}

/**
 * Returns the targets of sentences such as "This reverts #1 and #2". `verb` is a global pattern that matches up to the
 * object. It must start a sentence, so "we may have to revert #1" has no targets.
 */
export function parseStatements({ text, references }: TextWithReferences, verb: RegExp): Targets {
  const found: Partial<Targets>[] = [];
  let referenceIndex = 0;
  for (const { index, 0: matchedText } of text.matchAll(verb)) {
    const before = text.slice(Math.max(0, index - 80), index);
    const startsLine = before.endsWith('\n') && /^[A-Z]/.test(matchedText);
    const isStatement = matchedText.startsWith('by ')
      ? !HYPOTHETICAL.test(before)
      : startsLine || (SENTENCE_START.test(before) && !FALSE_SENTENCE_START.test(before));
    if (!isStatement) continue;

    let end = index + matchedText.length;
    const commits = parseCommitHashes(text, end, /commits?\W*$/i.test(matchedText));
    const prs: number[] = [];
    while ((references[referenceIndex]?.start ?? Infinity) < end) referenceIndex++;
    for (
      let reference = references[referenceIndex];
      reference && reference.start - end < 16;
      reference = references[++referenceIndex]
    ) {
      if (!LIST_SEPARATOR.test(text.slice(end, reference.start))) break;
      if (reference.repository === null) prs.push(reference.number);
      end = reference.end;
    }
    if (text[end] !== '?') found.push({ prs, commits });
  }
  return mergeTargets(found);
}
