import { CODE_SPAN } from '../lines.ts';

/** Unicode noncharacters that replace references, so that credit patterns are short and independent of link syntax. */
export const NUMBER = '\uFDD0';
export const COMMIT = '\uFDD1';
export const LOGIN = '\uFDD2';
/** A link whose text is part of the note's wording. */
export const WORDING = '\uFDD3';
export const PLACEHOLDER = /[\uFDD0-\uFDD3]/g;
/** Matches Markdown that cites a number or a commit. */
export const CITATION = /#\d|\/(?:pull|issues|commit)\/|\bGH-\d/;
/** Matches Markdown that ends with numbers in parentheses. */
export const FINAL_REFERENCE = /\((?:#\d+(?:, #\d+)*|\[#\d+\]\([^()]*\))\)$/;

export interface ReferenceToken {
  placeholder: string;
  /** The Markdown that replaces the placeholder if the token stays in the text. */
  source: string;
  /** Null for a reference to another repository. */
  field: 'prs' | 'issues' | 'numbers' | 'commits' | 'authors' | null;
  value: string;
}

const FORGE_PATH =
  /(?:\/([\w.-]+))?(?:\/-)?\/(pull|pulls|pull-requests|merge_requests|issues?|ticket|commits?)\/([\da-f]{1,40})(?![\w-])/;
const FORGE_PATHS = /\/([\w.-]{1,100})(?:\/-)?\/(?:pull|merge_requests|issues|commit)\/[\da-f]/g;
const HASH = String.raw`(?=[a-f]{0,39}\d)(?=\d{0,39}[a-f])[\da-f]{7,40}`;
const NUMBER_LABEL =
  /^(?:([\w.-]+(?:\/[\w.-]+)?)(?=#))?(?:(?:pr|mr|pull request|issue|ticket|bug|gh)[ -]?)?[#!]?(\d{1,9})$/i;
const TOKEN = new RegExp(
  [
    String.raw`\[((?:[^[\]]|\[[^[\]]*\]){1,1000})\]\(([^()\s]+)(?: "[^"]*")?\)`,
    String.raw`\x60(${HASH})\x60`,
    CODE_SPAN,
    String.raw`<?(https?:\/\/[^\s<>()[\]]*[^\s<>()[\].,;:])>?`,
    String.raw`(?:(?<![\w/&#@.-])|(?<=#\d{1,9}\/)(?=#))(?:((?:(?:PR|MR|[Pp]ull [Rr]equest|[Ii]ssue|[Tt]icket) ?\\?#|PR |\\?#|GH[-#]|gh[-#]|!|[\w.-]{1,40}\/[\w.-]{1,60}#)\d{1,9})|(${HASH})|(@[A-Za-z\d][\w-]{0,38}(?:\[bot\])?))(?![\w@-]|\/(?!#\d)|\.\w)`,
  ].join('|'),
  'g',
);

/** The name of the repository that `text` links to most often, which is taken as its own. */
export function findRepositoryName(text: string): string | null {
  const counts = new Map<string, number>();
  for (const [, name = ''] of text.matchAll(FORGE_PATHS)) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0].toLowerCase() ?? null;
}

function parseNumber(label: string, source: string): ReferenceToken | null {
  const [, repository, value] = NUMBER_LABEL.exec(label) ?? [];
  if (!value) return null;
  const type = /^(?:[pm]r|pull|!)/i.test(label) ? 'prs' : /^(?:issue|ticket|bug)/i.test(label) ? 'issues' : 'numbers';
  const isForeign = repository !== undefined && !/^(?:pr|issue|gh)$/i.test(repository);
  return { placeholder: NUMBER, source, field: isForeign ? null : type, value };
}

function parseLink(text: string, url: string, markdown: string, repositoryName: string | null): ReferenceToken | null {
  const label = text.replace(/[`\\]/g, '');
  const source = url.startsWith('role:') ? text : markdown;
  if (/^@[\w-]+(?:\[bot\])?$/.test(label)) return { placeholder: LOGIN, source, field: 'authors', value: label };
  const number = parseNumber(label, source);
  const [, repository, type, value = ''] = FORGE_PATH.exec(url.slice(0, 300)) ?? [];
  const isCommit = type?.startsWith('commit') ?? false;
  if (!type || !(isCommit ? /^.{7}/ : /^\d{1,9}$/).test(value))
    return /^\d+$/.test(label) && !url.endsWith(label) ? null : number;

  // A bare number is the project's own even if the repository was renamed since.
  const isOwn =
    !repository ||
    !repositoryName ||
    type === 'ticket' ||
    repository.toLowerCase() === repositoryName ||
    Boolean(number?.field);
  const field = isCommit ? 'commits' : /^(?:pull|merge)/.test(type) ? 'prs' : 'issues';
  if (isCommit && (label === url || /^(?:[A-Z]+ )?[\da-f]{5,40}$/.test(label))) {
    return { placeholder: COMMIT, source, field: isOwn || label !== url ? field : null, value };
  }
  if (number || (isOwn && (label === url || /^[A-Z]+ #\d+$/.test(label))))
    return { placeholder: NUMBER, source, field: isOwn ? field : null, value };
  if (!isOwn) return null;
  return { placeholder: /^(?:pr|commit|issue|link)$/i.test(label) ? NUMBER : WORDING, source: text, field, value };
}

/** Replaces each reference outside code by a placeholder. `tokens` is in the order of the placeholders. */
export function tokenizeReferences(
  markdown: string,
  repositoryName: string | null,
): { text: string; tokens: ReferenceToken[] } {
  const tokens: ReferenceToken[] = [];
  const text = markdown.replace(PLACEHOLDER, '').replace(TOKEN, (source, ...groups: (string | undefined)[]) => {
    const [label, url, quotedHash, bareUrl, number, bareHash, login] = groups;
    const hash = quotedHash ?? bareHash;
    const target = url ?? bareUrl;
    let token: ReferenceToken | null = null;
    if (target) token = parseLink(label ?? target, target, source, repositoryName);
    else if (number) token = parseNumber(number.replace('\\', ''), source);
    else if (hash) token = { placeholder: COMMIT, source, field: 'commits', value: hash };
    else if (login) token = { placeholder: LOGIN, source, field: 'authors', value: login };
    if (token) tokens.push(token);
    return token?.placeholder ?? source;
  });
  return { text, tokens };
}
