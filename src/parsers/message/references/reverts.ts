import { parseHeader } from '../header.ts';
import { findListedCommits } from '../listed-commits.ts';
import type { Targets } from '../message.ts';
import type { MessageParts } from '../split-message.ts';
import { hasTargets, mergeTargets, createEmptyTargets, parseStatements, type MessageTexts } from './statements.ts';

/** The branch name that GitHub's Revert button generates. */
export const REVERT_BRANCH = /^revert-(?:pr-)?([1-9]\d{0,8})(?:-(?!\d+(?:-|$))|$)/;
export const REVERT_TITLE = /^(?:revert(?:s|ing|ed)?|reapply)\b/i;
const QUOTED_REVERT_TITLE =
  /^(?:(?:chore|fix)(?:\([^()]*\))?: )?(revert|reapply)(?:\([^()]*\))?:? (?:["“](?:(.*)["”]|(.*…$))|'(.*)'$)/i;
const UNQUOTED_REVERT_TITLE = /^revert(?:\([^()]*\))?!?:? +(\S.*)$/i;
const REVERT_STATEMENT =
  /\b(?:by )?revert(?:s|ing)?(?: back)?(?: of)?(?: the)?(?: changes?(?: made| introduced)? (?:in|from|by|of))?(?: (?:PRs?|pull requests?|merge requests?|commits?|cherry[- ]?pick))?(?::\s{0,4}(?:[-*] )?|\s{0,3})/gi;
/** A partial revert leaves part of the change in place, so it has no targets. */
const PARTIAL_REVERT =
  /\bpart(?:ial|ially|ly) revert|\brevert(?:s|ing)? (?:a )?(?:parts?|some|most|half|portions?) of\b/i;
/** The line that the Revert button generates. The repository may have been renamed since. */
const BUTTON_LINE = /^Reverts [\w.-]+\/[\w.-]+#(\d{1,9})\b/;
const CONVENTIONAL_FOOTER = /^Refs: /gm;

/** Returns the target title in `revert: title`. */
export const parseUnquotedRevertTitle = (title: string): string | undefined => UNQUOTED_REVERT_TITLE.exec(title)?.[1];

/** Whether `body` lists both reverts and other commits. Such a pull request may reapply the target. */
function hasMixedRevertCommits(body: string): boolean {
  const subjects = findListedCommits(body).map(({ subject }) => subject);
  const revertSubjects = subjects.filter((subject) => /^Revert "(?!Revert ")/.test(subject));
  return revertSubjects.length > 0 && revertSubjects.length < subjects.length;
}

function parseQuotedTargets(title: string): Partial<Targets> | null {
  const [, verb, complete, truncated, singleQuoted] = QUOTED_REVERT_TITLE.exec(title) ?? [];
  const quoted = complete ?? truncated ?? singleQuoted;
  if (!verb || !quoted) return null;
  // git titles the revert of `Revert "x"` as `Reapply "x"`.
  if (verb.toLowerCase() === 'reapply') return { titles: [`Revert "${quoted}"`] };
  const pr = parseHeader(quoted)?.pr ?? /^#(\d{1,9}): /.exec(quoted)?.[1];
  return { titles: [quoted], prs: pr === undefined ? [] : [Number(pr)] };
}

export function parseReverts({ branch, isSquash }: MessageParts, { title, parsedTitle, prose }: MessageTexts): Targets {
  const isRevertTitle = REVERT_TITLE.test(parsedTitle.text);
  if (!/revert/i.test(title.text + prose.text) && !isRevertTitle) return createEmptyTargets();
  const quoted = parseQuotedTargets(parsedTitle.text);
  if (PARTIAL_REVERT.test(quoted ? prose.text.trimStart().slice(0, 80) : title.text)) return createEmptyTargets();
  if (isSquash && !/revert/i.test(title.text) && hasMixedRevertCommits(prose.text)) return createEmptyTargets();

  const buttonPrs = [
    REVERT_BRANCH.exec(branch ?? '')?.[1],
    quoted ? BUTTON_LINE.exec(prose.text.trimStart())?.[1] : undefined,
  ];
  const named = mergeTargets([
    quoted ?? parseStatements(title, REVERT_STATEMENT),
    parseStatements(prose, REVERT_STATEMENT),
    { prs: isRevertTitle ? buttonPrs.flatMap((pr) => (pr ? [Number(pr)] : [])) : [] },
    { commits: isRevertTitle ? parseStatements(prose, CONVENTIONAL_FOOTER).commits : [] },
  ]);
  const unquoted = parseUnquotedRevertTitle(parsedTitle.text);
  return hasTargets(named) || !unquoted ? named : { ...named, titles: [unquoted] };
}
