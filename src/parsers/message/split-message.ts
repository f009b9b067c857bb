import { getFirstLine, GITLAB_FOOTER, parseSubject } from './header.ts';

/** The title, body and merge metadata of a pull request, from any source. */
export interface MessageParts {
  title: string;
  body: string;
  branch: string | null;
  batch: number[];
  /** True if the title came from a squash merge subject. */
  isSquash: boolean;
  /** True if `#12` is never a pull request, as on GitLab. */
  isHashNumberAnIssue: boolean;
}

const MAX_TITLE_LENGTH = 500;
/** The line that a submit queue inserts before the PR title. */
export const QUEUE_LINE = /^Automatic merge from submit-queue\b/;
/** The line that an older submit queue wrote instead of the title. */
export const BARE_QUEUE_LINE = /^Auto commit by PR queue bot\b/;
const BATCH = /\(batch tested with PRs? ([\d, #]+)\)/;
const MERGE_FOOTER = /^(?:See merge request |Approved-by: |Reviewed-on: |\* commit '|# ?Conflicts:|Conflicts:$)/;
const BORS_TITLE = /^\d{1,9}: (.*) r=\S* a=\S+$/;

function splitFirstLine(text: string): [line: string, rest: string] {
  const trimmed = text.trimStart();
  const end = trimmed.indexOf('\n');
  return [getFirstLine(trimmed), end < 0 ? '' : trimmed.slice(end + 1)];
}

/** GitHub truncates a long subject with `…` and starts the body with the remainder. */
export function restoreTruncatedTitle(title: string, body: string): Pick<MessageParts, 'title' | 'body'> {
  if (title.length > MAX_TITLE_LENGTH) {
    return { title: `${title.slice(0, MAX_TITLE_LENGTH).toWellFormed()}…`, body: `${title}\n\n${body}` };
  }
  if (!title.endsWith('…')) return { title, body };
  const [line, rest] = splitFirstLine(body);
  const isContinuation = line.startsWith('…') && line.length <= MAX_TITLE_LENGTH;
  return isContinuation ? { title: title.slice(0, -1) + line.slice(1), body: rest } : { title, body };
}

/** Returns the section for `pr` in a bors message, which has one section per PR of the batch. */
function findBorsEntry(text: string, pr: number): [title: string, body: string] | null {
  if (!BORS_TITLE.test(splitFirstLine(text)[0])) return null;
  const entries = text.split(/^(?=\d{1,9}: .* r=\S* a=\S+$)/m).map(splitFirstLine);
  const [line, body = ''] = entries.find(([first]) => first.startsWith(`${pr}: `)) ?? [];
  const title = BORS_TITLE.exec(line ?? '')?.[1];
  return title === undefined ? null : [title, body];
}

/** Returns the author login for each PR in a bors message. */
export function parseBorsAuthors(message: string): Map<number, string> {
  const lines = message.matchAll(/^(\d{1,9}): .* a=([\w-]+(?:\[bot\])?)$/gm);
  return new Map(Array.from(lines, ([, pr, login = '']) => [Number(pr), login]));
}

/** Splits a merge body, whose first line is the title unless it is a submit queue line. */
function splitMergeBody(text: string): Pick<MessageParts, 'title' | 'body' | 'batch'> {
  const [line, rest] = splitFirstLine(text);
  if (BARE_QUEUE_LINE.test(line)) return { title: '', body: rest, batch: [] };
  if (MERGE_FOOTER.test(line)) return { title: '', body: text, batch: [] };
  if (!QUEUE_LINE.test(line)) return { ...restoreTruncatedTitle(line, rest), batch: [] };
  return {
    ...restoreTruncatedTitle(...splitFirstLine(rest)),
    batch:
      BATCH.exec(line)?.[1]
        ?.match(/\d{1,9}/g)
        ?.map(Number) ?? [],
  };
}

/** Splits a commit message into title and body, without the boilerplate of forges and submit queues. */
export function splitMessage(message: string, selectedPr?: number, hasSeparateIssueNumbers = false): MessageParts {
  const subject = parseSubject(message.trimStart(), hasSeparateIssueNumbers);
  const isHashNumberAnIssue = hasSeparateIssueNumbers || GITLAB_FOOTER.test(message);
  if (!subject) return { ...splitMergeBody(message), branch: null, isSquash: false, isHashNumberAnIssue };

  const [, rest] = splitFirstLine(message);
  const { branch, alsoMerged, style, pr } = subject;
  const titleAndBody =
    subject.title === null ? findBorsEntry(rest, selectedPr ?? pr) : ([subject.title, rest] as const);
  const batch = alsoMerged.length > 0 ? [pr, ...alsoMerged] : [];
  return {
    ...(titleAndBody ? { ...restoreTruncatedTitle(titleAndBody[0], titleAndBody[1]), batch } : splitMergeBody(rest)),
    branch,
    isSquash: style === 'squash',
    isHashNumberAnIssue,
  };
}
