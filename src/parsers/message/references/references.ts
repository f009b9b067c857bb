import type { Message, MessageContext } from '../message.ts';

export interface Reference {
  /** `owner/name`, or null for the project itself. */
  repository: string | null;
  number: number;
  /** GitLab numbers merge requests separately from issues, so `!12` is not `#12`. */
  isMergeRequest: boolean;
  start: number;
  end: number;
}

/** A text with its references. */
export interface TextWithReferences {
  text: string;
  references: Reference[];
}

/** Excludes truncated numbers and prefixes of words or versions. Allows `#1Fixes`, from concatenated lines. */
const NUMBER = String.raw`([1-9]\d{0,8})(?:(?![\w…]|\.\d)|(?=fixes|closes))`;
const URL_FORM = String.raw`https?://(?:www\.)?([\w.:-]{1,100})/((?:[\w.-]{1,100}/){1,5}?[\w.-]{1,100}?)(?:/-)?/(?:issues|pulls?|merge_requests)/${NUMBER}(?:[/#?][\w/#?=-]*)?`;
const REFERENCE = new RegExp(String.raw`${URL_FORM}|(?:#|\bGH-|(?<!\S)!)${NUMBER}`, 'gi');
const REPOSITORY = /^(fixes|closes|resolves)?([\w-][\w.-]*\/[\w.-]*\w)$/i;
const PLAIN_PREFIX =
  /(?:^|[-.:/\d])(?:|prs?|issues?|bug|fix(?:e[sd])?|close[sd]?|resolve[sd]?|x?refs?|of|see|to|and|reverts?|pick)$/i;
const FILE_EXTENSION = /\.(?:md|html?|go|txt|ya?ml)$/i;

const CLOSING_KEYWORD =
  /(?<![a-z])(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?)[*_]{0,2}(?:[ \t]*(?:issues?|bugs?))?(?::[*_]{0,2}(?:\s+[-*] )?)?(?:[ \t]*issues?)?[ \t]*(?:[[(<#]|\[[^\]]*\]\()?$/i;
const CLOSING_QUALIFIER = /(?:\b(?:partial(?:ly)?|partly|part|not|may|might|helps?|towards?)|n['’]t) (?:\w+ )?$/i;
/** The separator between list items, inline or one per line. */
export const LIST_SEPARATOR =
  /^(?:\]\(|[)\]>]{0,2}(?:[ \t,&+/]{0,6}(?:and |PR ?)?|[ \t]{0,4}\n[ \t]{0,4}[-*] )[[<]?)$/i;

const isProjectRepository = (repository: string, context: MessageContext): boolean =>
  repository.toLowerCase() === context.repository?.toLowerCase();

function parseShortReference(
  text: string,
  markerIndex: number,
  context: MessageContext,
): Pick<Reference, 'repository' | 'start'> | null {
  let prefixStart = markerIndex;
  while (prefixStart > 0 && markerIndex - prefixStart < 150 && /[\w./&:-]/.test(text.charAt(prefixStart - 1)))
    prefixStart--;
  const prefix = text.slice(prefixStart, markerIndex).replace(/^\w+:(?!\/)/, '');
  const [, , repository] = REPOSITORY.exec(prefix) ?? [];
  if (repository && !FILE_EXTENSION.test(repository)) {
    return {
      repository: isProjectRepository(repository, context) ? null : repository,
      start: markerIndex - repository.length,
    };
  }
  // GitHub resolves `owner#12` to that owner's copy of the repository.
  if (context.repository?.toLowerCase().split('/').includes(prefix.toLowerCase())) {
    return { repository: null, start: markerIndex - prefix.length };
  }
  return PLAIN_PREFIX.test(prefix) && !/\/./.test(prefix) ? { repository: null, start: markerIndex } : null;
}

export function findReferences(text: string, context: MessageContext): Reference[] {
  const references: Reference[] = [];
  for (const { index, 0: matchedText, 1: host, 2: path, 3: urlNumber, 4: shortNumber } of text.matchAll(REFERENCE)) {
    const fields = {
      number: Number(urlNumber ?? shortNumber),
      end: index + matchedText.length,
      isMergeRequest: /^!|\/merge_requests\//.test(matchedText),
    };
    if (path === undefined) {
      const location = parseShortReference(text, index, context);
      if (location) references.push({ ...location, ...fields });
    } else if (isProjectRepository(path, context) || host === 'github.com') {
      references.push({ repository: isProjectRepository(path, context) ? null : path, start: index, ...fields });
    }
  }
  return references;
}

/** Classifies references as closed issues (`fixes`) or `mentions`. */
export function classifyReferences({ text, references }: TextWithReferences): Pick<Message, 'fixes' | 'mentions'> {
  const fixes = new Set<string>();
  const mentions = new Set<string>();
  let closingListEnd: number | null = null;
  for (const { repository, number, start, end, isMergeRequest } of references) {
    if (isMergeRequest) continue;
    const before = text.slice(Math.max(0, start - 100), start);
    const keywordIndex = before.search(CLOSING_KEYWORD);
    const closes: boolean =
      keywordIndex >= 0
        ? !CLOSING_QUALIFIER.test(before.slice(0, keywordIndex))
        : closingListEnd !== null && LIST_SEPARATOR.test(text.slice(closingListEnd, start));
    (closes ? fixes : mentions).add(`${repository ?? ''}#${number}`);
    closingListEnd = closes ? end : null;
  }
  return { fixes: [...fixes], mentions: [...mentions].filter((reference) => !fixes.has(reference)) };
}
