import type { Entry } from '../../notes/entries/entry.ts';
import type { UpgradeEntries, UpgradeEntry } from '../upgrade-entries.ts';
import type { Usage, UsageIndex } from './extract-usages.ts';
import { findApiVersions, getLookupKey, splitKeyPath, splitWords, TOKEN_PATTERN } from './identifiers.ts';

/** An entry that names something in the user's input. */
export interface UsageMatch<C> {
  entry: UpgradeEntry<C>;
  /** The upgrade loses the entry instead of gaining it. */
  isLost: boolean;
  /** The entry announces a removal, a rename or a deprecation. */
  isRemoval: boolean;
  usages: Usage[];
}

/** An ambiguous name is common if more entries name it than both this count and this share of the upgrade. */
const COMMON_NAME_COUNT = 5;
const COMMON_NAME_SHARE = 0.004;

const REMOVAL_PATTERN =
  /\b(?:deprecat|remov(?:e|al)|renam|drop(?:s|ped)?\b|obsolete|no longer (?:be )?(?:serv|support|availab|accept|recogni|exist))/i;
/** "Fixed volumes being removed" announces no removal. */
const FIX_PATTERN = /^\W*(?:[\w -]{1,30}: )?(?:fix|resolve)/i;
const SETTING_NOUN_PATTERN = /^[`'"]? (?:config\w* )?(?:flag|option|argument|parameter|setting|field|key|propert)/i;

/** Removes the escapes and URLs of sanitized Markdown. */
const toSearchableText = (markdown: string): string => markdown.replace(/\\(?=\W|_)|https?:\/\/[^\s)]+/g, '');

function isRemovalEntry({ note }: Entry<unknown>, text: string): boolean {
  if (note.kinds.includes('deprecation') || /\bdeprecated\b/i.test(text)) return true;
  return REMOVAL_PATTERN.test(text) && !FIX_PATTERN.test(text);
}

const isSingleWord = ({ name }: Usage): boolean => splitWords(name).length < 2;

/** Whether the name may also be prose, or a setting of another component. */
const isAmbiguous = (usage: Usage): boolean =>
  usage.type === 'flag' ? isSingleWord(usage) : usage.type !== 'gate' && usage.type !== 'identifier';

interface Mention {
  name: string;
  hasDashes: boolean;
  /** A whole code span, or followed by a word such as "option". */
  isMarked: boolean;
}

function isMentionOf(usage: Usage, { name, hasDashes, isMarked }: Mention): boolean {
  if (isSingleWord(usage)) {
    if (usage.type === 'flag') return hasDashes || isMarked;
    return name === usage.name && !hasDashes && (usage.type !== 'key' || isMarked);
  }
  // The key `apiServer` is not the word "apiserver".
  if (usage.type === 'key' && /^[a-z]+$/.test(name) && !hasDashes && !isMarked) return false;
  // A hyphenated value is usually the name of an object or a component, such as `kube-proxy`.
  return usage.type !== 'value' || !usage.name.includes('-') || usage.name.includes('/') || hasDashes;
}

function findUsagesInText(text: string, usageIndex: UsageIndex): Set<Usage> {
  const getUsages = (name: string): Usage[] => usageIndex.get(getLookupKey(name)) ?? [];
  const getKeyUsage = (name = ''): Usage | undefined => getUsages(name).find(({ type }) => type === 'key');
  const found = new Set<Usage | undefined>();
  for (const { 0: token, 1: dashes, 2: name = '', index } of text.matchAll(TOKEN_PATTERN)) {
    const after = text.slice(index + token.length, index + token.length + 16);
    const isMarked = (text[index - 1] === '`' && /^[`:=]/.test(after)) || SETTING_NOUN_PATTERN.test(after);
    const findUsage = (mention: Mention): Usage | undefined => {
      const usages = getUsages(mention.name).filter((usage) => isMentionOf(usage, mention));
      return usages.find((usage) => !isAmbiguous(usage)) ?? usages[0];
    };
    const apiVersions = findApiVersions(name);
    for (const { key } of apiVersions) found.add(usageIndex.get(key)?.[0]);
    const wholeUsage = apiVersions.length > 0 ? undefined : findUsage({ name, hasDashes: !!dashes, isMarked });
    found.add(wholeUsage);
    if (wholeUsage || dashes) continue;
    // Notes write alternatives as `hostPID/hostIPC`.
    const keyPath = splitKeyPath(name);
    const segments = apiVersions.length > 0 ? [] : keyPath.length > 0 ? keyPath.slice(-1) : name.split('/');
    for (const segment of segments) found.add(findUsage({ name: segment, hasDashes: false, isMarked: false }));
    // `build.target` names the key `target` only if the input also has `build`.
    if (getKeyUsage(keyPath.at(-2))) found.add(getKeyUsage(keyPath.at(-1)));
  }
  found.delete(undefined);
  return found as Set<Usage>;
}

function getRank({ entry: { note, isAnnounced }, isRemoval, isLost, usages }: UsageMatch<unknown>): number {
  const urgency = isRemoval ? 0 : note.actionRequired || note.security ? 1 : 2;
  return Number(isLost) * 12 + urgency * 4 + Number(!isAnnounced) * 2 + Number(usages.every(isAmbiguous));
}

/**
 * Returns the gained and lost entries that name a usage: removals and deprecations, then urgent notes, then the rest.
 * `getMarkdown` returns the sanitized text of an entry, which is the same in the browser and in an export.
 */
export function matchUsages<C>(
  { gained, lost }: Pick<UpgradeEntries<C>, 'gained' | 'lost'>,
  usageIndex: UsageIndex,
  getMarkdown: (entry: UpgradeEntry<C>) => string,
): UsageMatch<C>[] {
  const entryCounts = new Map<Usage, number>();
  const candidates = [...gained, ...lost].map((entry, entryIndex): UsageMatch<C> => {
    const text = toSearchableText(getMarkdown(entry));
    const isLost = entryIndex >= gained.length;
    const isRemoval = !isLost && isRemovalEntry(entry, text);
    // A title that no release announces is usually about tests or refactoring, which name a feature in passing.
    const isInternal = !entry.isAnnounced && entry.note.isTitle;
    const usages = [...findUsagesInText(text, usageIndex)].filter(
      (usage) => !isInternal || (!isAmbiguous(usage) && (isRemoval || isLost || usage.type === 'flag')),
    );
    for (const usage of usages) entryCounts.set(usage, (entryCounts.get(usage) ?? 0) + 1);
    return { entry, isLost, isRemoval, usages };
  });
  const noteCount = candidates.filter(({ entry }) => entry.isAnnounced).length;
  const maxEntryCount = Math.max(COMMON_NAME_COUNT, noteCount * COMMON_NAME_SHARE);
  const isCommon = (usage: Usage): boolean =>
    usage.type === 'resource' || (isAmbiguous(usage) && (entryCounts.get(usage) ?? 0) > maxEntryCount);
  return candidates
    .map((match) =>
      match.isRemoval || match.entry.note.actionRequired
        ? match
        : { ...match, usages: match.usages.filter((usage) => !isCommon(usage)) },
    )
    .filter(({ usages }) => usages.length > 0)
    .sort((a, b) => getRank(a) - getRank(b));
}
