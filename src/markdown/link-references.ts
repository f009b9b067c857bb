import { getForgeIssueUrl, getForgePrUrl, getForgeUserUrl, hasSeparateIssueNumbers } from '../model/forge-urls.ts';
import type { Forge } from '../model/project.ts';
import type { LinkSpan, Span } from './spans.ts';
import { normalizeHttpUrl } from './http-url.ts';

const URL_PATTERN = /(?<![a-z\d])(?:https?:\/\/|www\.)[^\s<>"`]+/;
const ISSUE_REFERENCE_PATTERN =
  /(?<![\w/.&#!-])(?<repository>[\w-]{1,39}\/[\w.-]{1,100})?(?<sign>[#!])(?<number>[1-9]\d{0,8})(?!\w)/;
const MENTION_PATTERN = /(?<![\w/.@`+-])@(?<login>[a-z\d][a-z\d-]{0,38})(?![\w/@-]|\.\w)/;
const REFERENCE_PATTERN = new RegExp(
  [URL_PATTERN, ISSUE_REFERENCE_PATTERN, MENTION_PATTERN].map((pattern) => pattern.source).join('|'),
  'gi',
);

/** GFM autolinks this pattern (such as `git@example.org`) as `mailto:` despite escapes, except in a code span. */
const EMAIL_PATTERN = /((?<![\w.+-])[\w.+-]+@[\w-]*\.[\w.+@-]*[a-z])/i;

const ISSUE_PATH_PATTERN =
  /^\/(.+?)\/(?:-\/)?(issues|pulls?|pull-requests|pullrequest|merge_requests)\/(\d{1,9})\/?(#.*)?$/;

/** Converts URLs, `#123`, `owner/name#123` and the `@login` of known accounts in text spans to link spans. */
export function linkReferences(spans: Span[], forge: Forge | null): Span[] {
  const linked: Span[] = [];
  function addText(text: string): void {
    (text.includes('@') ? text.split(EMAIL_PATTERN) : [text]).forEach((value, partIndex) => {
      if (value) linked.push({ type: partIndex % 2 === 1 ? 'code' : 'text', value });
    });
  }

  for (const span of spans) {
    if (span.type !== 'text') {
      linked.push(span.type === 'link' ? { ...span, pr: parseIssueUrl(span.url, forge)?.pr } : span);
      continue;
    }
    let offset = 0;
    for (const match of span.value.matchAll(REFERENCE_PATTERN)) {
      const sourceText = match.groups?.['number'] || match.groups?.['login'] ? match[0] : trimUrl(match[0]);
      const linkSpan = toLink(sourceText, match.groups ?? {}, forge);
      if (!linkSpan) continue;
      addText(span.value.slice(offset, match.index));
      linked.push(linkSpan);
      offset = match.index + sourceText.length;
    }
    addText(span.value.slice(offset));
  }
  return linked;
}

const createLink = (url: string, value: string, pr?: number): LinkSpan => ({
  type: 'link',
  url,
  label: [{ type: 'text', value }],
  pr,
});

const accountSets = new WeakMap<Forge, Set<string>>();

/** Distinguishes a mention from a decorator or a package scope, such as `@Input`. */
function isKnownAccount(forge: Forge, login: string): boolean {
  // The oldest supported browsers lack `getOrInsertComputed`.
  const accounts = accountSets.get(forge) ?? new Set(forge.accounts);
  accountSets.set(forge, accounts);
  return accounts.has(login.toLowerCase());
}

function toLink(sourceText: string, groups: Partial<Record<string, string>>, forge: Forge | null): Span | null {
  const { repository, sign, number, login } = groups;
  if (login) {
    const url = forge && isKnownAccount(forge, login) ? getForgeUserUrl(forge, login) : null;
    return url === null ? null : createLink(url, sourceText);
  }
  if (!number) {
    const url = normalizeHttpUrl(/^www/i.test(sourceText) ? `https://${sourceText}` : sourceText);
    // Use a code span: GFM autolinks `http://host:port` despite escapes, and breaks the brackets of an IPv6 host.
    if (url === null || /^https?:\/\/\[/.test(url)) return { type: 'code', value: sourceText };
    const issue = parseIssueUrl(url, forge);
    return createLink(url, issue?.label ?? sourceText, issue?.pr);
  }
  if (!forge || (sign === '!' && (!hasSeparateIssueNumbers(forge) || repository))) return null;
  const url = sign === '!' ? getForgePrUrl(forge, Number(number)) : getForgeIssueUrl(forge, sourceText);
  return url === null ? null : createLink(url, sourceText, parseIssueUrl(url, forge)?.pr);
}

/** Parses an issue or pull request URL of `forge` into a short label. Returns null for other URLs. */
function parseIssueUrl(url: string, forge: Forge | null): { label: string; pr: number | undefined } | null {
  if (!forge) return null;
  const pathStart = forge.url.indexOf('/', 'https://'.length);
  const match = url.startsWith(forge.url.slice(0, pathStart + 1))
    ? ISSUE_PATH_PATTERN.exec(url.slice(pathStart))
    : null;
  if (!match) return null;
  const [, repository = '', kind, number = '', comment] = match;
  const isOwnRepository = repository.toLowerCase() === forge.url.slice(pathStart + 1).toLowerCase();
  const isMergeRequest = kind === 'merge_requests' || kind === 'pullrequest';
  const mayBePr =
    isOwnRepository && !comment && (kind !== 'issues' || forge.type === 'github' || forge.type === 'gitea');
  return {
    label: `${isOwnRepository ? '' : repository}${isMergeRequest ? '!' : '#'}${number}${comment ? ' (comment)' : ''}`,
    pr: mayBePr ? Number(number) : undefined,
  };
}

/** Strips trailing punctuation from `url`, and truncates it at an unmatched closing bracket. */
function trimUrl(url: string): string {
  let end = 0;
  let depth = 0;
  for (let index = 0; index < url.length; index++) {
    const character = url.charAt(index);
    if (character === '(' || character === '[') depth++;
    else if ((character === ')' || character === ']') && --depth < 0) break;
    if (!".,:;!?'*_~([\\".includes(character)) end = index + 1;
  }
  return url.slice(0, end);
}
