import { cleanText } from '../../markdown/clean-text.ts';
import { getFirstLine, parseHeader } from '../../parsers/message/header.ts';
import { splitMessage } from '../../parsers/message/split-message.ts';
import type { PullRequest } from './queries.ts';

/** What the other sources know about the change that carries a pull request number. */
export interface ChangeEvidence {
  /** Its commit message. Undefined if only release-notes JSON lists it. */
  message: string | undefined;
  /** The hashes of the commits that landed it, are part of it, or were rebased together with it. */
  commits: Set<string>;
}

export interface MatchContext {
  getEvidence(pr: number): ChangeEvidence;
  /** The pull request number that the message of a published commit states. */
  getStatedNumber(commit: string): number | undefined;
}

export type Mismatch = 'unmerged' | 'unrelated';

/** The least Dice coefficient of two titles' words at which one counts as an edit of the other. */
const MIN_TITLE_SIMILARITY = 0.7;
/** Branch names that unrelated pull requests share. */
const GENERIC_BRANCH = /^(?:main|master|trunk|dev|develop|development|next|staging|fix|feature|patch-\d+)$/;
/** A Conventional Commits type, a `[tag]` or a `subsystem:`, which maintainers add when they land a change. */
const TITLE_PREFIX = /^(?:\[[^\]]*\]\s*|\S+:\s+)+/;
const CLOSING_TRAILER =
  /^(?:close[sd]?|merge[sd]|pr|pr-url|pull[ -]request(?: resolved)?):? +(?:#|gh-|https?:\/\/\S+\/pull\/)(\d+)\b/gim;

const getWords = (title: string): Set<string> => new Set(title.toLowerCase().match(/[\p{L}\p{N}]+/gu));

function isSimilarTitle(first: string, second: string): boolean {
  return ['', TITLE_PREFIX].some((prefix) => {
    const [firstWords, secondWords] = [getWords(first.replace(prefix, '')), getWords(second.replace(prefix, ''))];
    const sharedCount = firstWords.intersection(secondWords).size;
    return (2 * sharedCount) / (firstWords.size + secondWords.size) >= MIN_TITLE_SIMILARITY;
  });
}

function isDescribedBy(message: string, pr: number, { title, headRefName, state }: PullRequest): boolean {
  const opening = splitMessage(cleanText(message), pr);
  if (isSimilarTitle(opening.title, cleanText(title))) return true;
  if (opening.branch === headRefName && !(opening.title && GENERIC_BRANCH.test(headRefName))) return true;
  const trailers = message.slice(getFirstLine(message).length).matchAll(CLOSING_TRAILER);
  return state === 'CLOSED' && trailers.some(([, number]) => Number(number) === pr);
}

/** Returns why `pullRequest` is not the change that carries the number `pr`, or null if it is. */
export function findMismatch(pr: number, pullRequest: PullRequest, context: MatchContext): Mismatch | null {
  const { message, commits } = context.getEvidence(pr);
  const { state, mergeCommit } = pullRequest;
  if (state === 'OPEN') return 'unmerged';
  // A closed pull request may keep the commit of a test merge.
  if (state === 'MERGED' && mergeCommit) {
    if (commits.has(mergeCommit.oid)) return null;
    if (context.getStatedNumber(mergeCommit.oid) === pr) return 'unrelated';
  }
  // Without a subject, as in a dump of bodies, there is nothing to compare.
  if (message === undefined || (commits.size === 0 && !parseHeader(message))) return null;
  // Hashes differ after a rewrite or a cherry-pick, and a project that merges by closing has no merge commit.
  if (isDescribedBy(message, pr, pullRequest)) return null;
  return state === 'MERGED' ? 'unrelated' : 'unmerged';
}
