import type { ChangelogEntry } from '../types.ts';
import { COMMIT, LOGIN, NUMBER } from './references.ts';

/** Credit patterns are anchored at the end, so they run on a bounded suffix to stay linear. */
const SUFFIX_LENGTH = 240;
const MAX_CREDIT_COUNT = 12;

const REFERENCE = `[${NUMBER}${COMMIT}${LOGIN}]`;
const REFERENCES = `${REFERENCE}(?:(?:[,;&/ ]|and ){0,6}${REFERENCE}){0,60}`;
const NAME = String.raw`\p{Lu}[\p{L}.'’-]{0,30}(?: (?:\p{Lu}[\p{L}.'’-]{0,30}|van|von|der?|d[aio])){0,4}`;
const PERSON = String.raw`(?:${NAME}(?: \(${LOGIN}\))?|${LOGIN})`;
const PEOPLE = `${PERSON}(?:(?:,? and |, | & )${PERSON}){0,8}`;
const VERB = String.raw`(?:[Ss]ee(?: also)?|[Ff]ix(?:e[sd])?|[Cc]loses?|[Rr]esolves|[Rr]efs?|[Ii]ssues?|PRs?|[Cc]ommit|[Tt]hanks(?: to)?|by|via|in|and)`;
const GROUP_CONTENT = `(?:${VERB}:? ){0,2}${REFERENCE}(?:[,;:&/ ]|${VERB}|${REFERENCE}){0,120}`;
const SENTENCE_START = String.raw`(?:^|(?<=[.!?)] ))`;

const compileSuffix = (source: string): RegExp => new RegExp(`(?:${source})$`, 'u');

const SUFFIX_PATTERNS = [
  String.raw`\[SIG (?<sigs>[^[\]]+)\]`,
  // mergebook's export writes the configured facet name in place of `SIG`.
  String.raw`(?<=${REFERENCE}(?:, [^()]{1,60})?\) )\[\p{L}+ (?<sigs>[^[\]]+)\]`,
  String.raw`(?<!\])\(${GROUP_CONTENT}\)`,
  String.raw`\\?\[${GROUP_CONTENT}\\?\]`,
  String.raw`\([${NUMBER}${COMMIT}], (?<names>${NAME}|[\p{L}\d-]+)\)`,
  String.raw`\((?:[Tt]hanks(?: to)?|[Bb]y) (?<names>${PEOPLE})\)`,
  String.raw`(?<=(?:${REFERENCE}\)|\]) )\(by (?<names>[^()]{1,200})\)`,
  String.raw`(?<= )\((?<remark>action required|(?:action required; )?already in [^()]+)\)`,
  String.raw`(?:[-–—] )?\bby ${REFERENCES} in ${REFERENCES}|(?:--|[-–—]) by ${REFERENCES}`,
  String.raw`${SENTENCE_START}(?:(?:Patch(?:es)?|Contributed|Authored|Fixed) by|By|Thanks(?: to)?,?) (?<names>${PEOPLE})(?: in ${REFERENCES})?!?`,
  String.raw`(?:${SENTENCE_START}(?:See(?: also)?|Fix(?:e[sd])?|Closes|Resolves|Refs?|Issues?|PRs?)|, (?:closes|fixes|refs)):? ${REFERENCES}`,
  String.raw`${SENTENCE_START}PRs? ${REFERENCES} by ${REFERENCES}`,
  String.raw`^\*{1,2}[^*]{0,30}(?:[Ii]ssues?|[Pp]ull [Rr]equests?|PRs?)\b[^*]{0,30}:\*{1,2} ${REFERENCES}`,
  // After a preposition or a verb, the reference is part of the sentence.
  String.raw`(?<!(?:\b(?:in|of|by|from|to|see|with|for|and|or|than|since|as|at|on|via|is|the|[Rr]everts?|[Ff]ix(?:es)?|commit|[Rr]equest|issues?|bug)|${REFERENCE},?) )(?<![^ ])[${NUMBER}${COMMIT}](?:(?:[,; ]|and ){0,6}${REFERENCE}){0,60}`,
  String.raw`(?<=[.!)] )${REFERENCES}`,
].map(compileSuffix);
const AUTHOR_SUFFIX = compileSuffix(String.raw`(?<= )\((?<names>[^()\x60]{1,80}(?:\([^()]*\))?)\)`);
const SIGNATURE = new RegExp(String.raw`^\*(?<names>[^*\x60]{2,200})\*$`, 'u');
const PREFIX_PATTERN = new RegExp(
  String.raw`^(?:\\?\[${REFERENCES}\\?\]|\(${REFERENCES}\)|${REFERENCES}(?= ?[:,–-] | Thanks )|(?:${COMMIT} ?)(?:${REFERENCES})?|${NUMBER}(?= [\p{Lu}[*\x60])|Thanks ${REFERENCES}!)(?: ?[:,–-])?(?: +|$)`,
  'u',
);

export interface Credits {
  /** The wording is `text.slice(start, end) + punctuation`. */
  start: number;
  end: number;
  punctuation: string;
  names: string[];
  sigs: string[];
  actionRequired: boolean;
}

const splitNames = (list: string | undefined): string[] =>
  (list ?? '')
    .split(/,? and |, | & /)
    .map((name) => name.replace(/ ?\(?[\uFDD0-\uFDD3]\)?/g, '').trim())
    .filter(Boolean);

function findWordingStart(text: string): number {
  let start = 0;
  for (let count = 0; count < MAX_CREDIT_COUNT; count++) {
    const prefix = PREFIX_PATTERN.exec(text.slice(start, start + SUFFIX_LENGTH));
    if (!prefix) break;
    start += prefix[0].length;
  }
  return start;
}

/** Locates the credits at both ends of a paragraph that `tokenizeReferences` has processed. */
export function findCredits(text: string, isFirstParagraph: boolean): Credits {
  const start = isFirstParagraph ? findWordingStart(text) : 0;
  const credits: Credits = { start, end: text.length, punctuation: '', names: [], sigs: [], actionRequired: false };
  const signature = isFirstParagraph ? null : SIGNATURE.exec(text);
  if (signature && /^\S+(?: \S+){0,3}$/.test(splitNames(signature[1])[0] ?? '') && !/[:!]\*$/.test(text)) {
    return { ...credits, end: 0, names: splitNames(signature[1]) };
  }
  // A line of a generated commit list ends with the author's name in parentheses.
  let expectsAuthor = start > 0 && (/^\\?\[?\uFDD1(?!:)/.test(text) || /^\uFDD0 \[/.test(text));
  for (let count = 0; count < MAX_CREDIT_COUNT; count++) {
    const offset = Math.max(start, credits.end - SUFFIX_LENGTH);
    const window = text.slice(offset, credits.end);
    const suffix = window.replace(/[.,;]$/, '');
    if (!/[\uFDD0-\uFDD2]|[)\]]$|\b(?:[Bb]y|Thanks)\b/.test(suffix)) break;
    let match: RegExpExecArray | null = null;
    for (const pattern of SUFFIX_PATTERNS) if ((match = pattern.exec(suffix))) break;
    if (!match && expectsAuthor && suffix === window) {
      match = AUTHOR_SUFFIX.exec(suffix);
      expectsAuthor = false;
    }
    if (!match) break;
    const { names, sigs, remark } = match.groups ?? {};
    credits.names.unshift(...splitNames(names));
    if (!sigs?.endsWith(', inferred')) credits.sigs.push(...splitNames(sigs));
    credits.actionRequired ||= remark?.startsWith('action') ?? false;
    if (window.endsWith('.')) credits.punctuation = '.';
    credits.end =
      offset +
      suffix
        .slice(0, match.index)
        .trimEnd()
        .replace(/ [-–—]$|,$/, '').length;
  }
  if (credits.end <= start || /[.!?:]/.test(text.charAt(credits.end - 1))) credits.punctuation = '';
  return credits;
}

const FULL_NAME_SUFFIX = compileSuffix(String.raw` \((?=\p{Lu}[\p{Ll}.]+ \p{Lu})(${NAME})\)`);
const MIN_NAMED_ENTRY_COUNT = 3;

/** A final `(First Last)` may be wording, so it counts as a credit only if most entries of the section have an author. */
export function liftTrailingNames(entries: ChangelogEntry[]): ChangelogEntry[] {
  const lifted = entries.map((entry) => {
    const [suffix, name] =
      (entry.authors.length === 0 && FULL_NAME_SUFFIX.exec(entry.text.slice(-SUFFIX_LENGTH))) || [];
    return suffix && name ? { ...entry, text: entry.text.slice(0, -suffix.length), authors: [name] } : entry;
  });
  const namedCount = lifted.filter(({ authors }) => authors.some((author) => !author.startsWith('@'))).length;
  return namedCount >= MIN_NAMED_ENTRY_COUNT && namedCount * 2 > entries.length ? lifted : entries;
}
