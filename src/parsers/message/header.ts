import type { Header } from './message.ts';

/** A `Header` with the title, which only the parser needs. */
export interface Subject extends Header {
  /** The PR title, or null if it is in the body instead of the subject. */
  title: string | null;
}

/** Each pattern captures `pr`, and optionally `others`, `owner`, `branch` and `title`. */
const MERGE_SUBJECTS = [
  // GitHub
  /^Merge pull request #(?<pr>\d{1,9}) from (?:(?<owner>[^\s/]+)\/)?(?<branch>\S+)/,
  // Bitbucket Data Center and Cloud
  /^Merge pull request #(?<pr>\d{1,9}) in \S+ from (?<branch>\S+)/,
  /^Pull request #(?<pr>\d{1,9}): (?<title>.*)/,
  /^Merged in (?<branch>\S+) \(pull request #(?<pr>\d{1,9})\)/,
  // Gitea and Forgejo
  /^Merge pull request '(?<title>.*)' \([#!](?<pr>\d{1,9})\) from (?:(?<owner>[^\s/:]+)\/[^\s:]+:)?(?<branch>\S+)/,
  // Azure Repos
  /^Merged PR (?<pr>\d{1,9}): (?<title>.*)/,
  /^Merge pull request (?<pr>\d{1,9}) from (?<branch>\S+) into /,
  // homu and bors
  /^(?:auto|rollup) merge of #(?<pr>\d{1,9})(?: [-:] (?<owner>[^\s:/]+)(?::|\/[^\s/]+\/)(?<branch>[^\s,]+)|\b)/i,
  /^Merge #(?<pr>\d{1,9})(?<others>(?: #\d{1,9}){0,99})$/,
  // Manual merges
  /^Merge (?:pull request|PR) #(?<pr>\d{1,9})(?:: (?<title>.+)|\b)/,
];
const MERGE_PREFILTER = /^(?:merge|pull request #|auto merge|rollup merge)/i;
const SQUASH_NUMBER = /\((?:#|PR #|GH-|[\w./-]{0,200}!)(\d{1,9})\)(?:\.| \[(?:skip ci|ci skip)\])?$/;
const ISSUE_SUFFIX = /\(#\d+\)\.?$/;
const GITLAB_SUBJECT = /^Merge branch '([^']+)' into '[^']+'$/;
export const GITLAB_FOOTER = /^See merge request (?:[\w./-]*!|https?:\/\/\S*\/merge_requests\/)(\d{1,9})[ \t]*$/m;

export function getFirstLine(text: string): string {
  const end = text.indexOf('\n');
  return (end < 0 ? text : text.slice(0, end)).trim();
}

/** Splits `Fix x (#12)` into title and PR number. */
export function splitSquashNumber(subject: string): { title: string; pr: number } | null {
  const match = SQUASH_NUMBER.exec(subject);
  return match && { title: subject.slice(0, match.index).trimEnd(), pr: Number(match[1]) };
}

function parseMergeSubject(subject: string): Subject | null {
  for (const pattern of MERGE_SUBJECTS) {
    const groups = pattern.exec(subject)?.groups;
    if (!groups) continue;
    const { pr, others = '', owner = null, branch = null, title = null } = groups;
    const alsoMerged = others.split(' #').slice(1).map(Number);
    return { style: 'merge', pr: Number(pr), alsoMerged, branchOwner: owner, branch, title };
  }
  return null;
}

/** If `hasSeparateIssueNumbers` is true or the message has GitLab's footer, a final `(#12)` is an issue. */
export function parseSubject(message: string, hasSeparateIssueNumbers = false): Subject | null {
  const subject = getFirstLine(message);
  const merge = MERGE_PREFILTER.test(subject) ? parseMergeSubject(subject) : null;
  if (merge) return merge;

  // Use the last footer, because a backport may quote its original's message.
  const footerIndex = message.lastIndexOf('\nSee merge request ');
  const pr = footerIndex < 0 ? undefined : GITLAB_FOOTER.exec(message.slice(footerIndex))?.[1];
  const endsWithIssue = (hasSeparateIssueNumbers || pr !== undefined) && ISSUE_SUFFIX.test(subject);
  const squash = endsWithIssue ? null : splitSquashNumber(subject);
  if (squash) return { style: 'squash', alsoMerged: [], branchOwner: null, branch: null, ...squash };

  if (pr === undefined) return null;
  const branch = GITLAB_SUBJECT.exec(subject)?.[1] ?? null;
  const [style, title] = branch === null ? (['squash', subject] as const) : (['merge', null] as const);
  return { style, pr: Number(pr), alsoMerged: [], branchOwner: null, branch, title };
}

/** Parses the pull request header of a commit message, in the formats of the common forges and merge bots. */
export function parseHeader(message: string, hasSeparateIssueNumbers = false): Header | null {
  const subject = parseSubject(message, hasSeparateIssueNumbers);
  if (!subject) return null;
  const { style, pr, alsoMerged, branchOwner, branch } = subject;
  return { style, pr, alsoMerged, branchOwner, branch };
}
