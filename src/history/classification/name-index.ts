import { distance } from 'fastest-levenshtein';
import { memoize } from './memoize.ts';

/** One occurrence of a name. Only `isFreeText` names can be typos; labels and maps are exact. */
export interface NameOccurrence {
  name: string;
  isFreeText: boolean;
}

export interface NameIndex {
  ids: string[];
  /** Returns the distinct ids of `names`. Unknown names are omitted. */
  resolveIds: (names: string[]) => string[];
}

interface NameGroup {
  key: string;
  count: number;
  isExact: boolean;
  formCounts: Map<string, number>;
}

const MAX_ID_LENGTH = 60;
/** Number of most frequent names that a typo is compared with, which keeps the search linear. */
const MAX_TYPO_TARGETS = 200;
/** Minimum frequency of a target relative to its typo. */
const MIN_TARGET_RATIO = { freeText: 5, exact: 0.5 };
/** Number of free-text occurrences at which names that occur only once are dropped. */
const SINGLETON_FILTER_THRESHOLD = 500;

/** Returns an id that is safe as a path or URL segment. */
export function toId(name: string): string {
  const normalized = name
    .normalize('NFC')
    .toLowerCase()
    .replaceAll('++', 'pp')
    .replace(/(?<=\p{L})#/gu, 'sharp');
  const words = normalized.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [];
  return Array.from(words.join('-')).slice(0, MAX_ID_LENGTH).join('').replace(/-$/, '');
}

/** Returns a `[name, id]` pair for each id in `settings` and each of its aliases. */
export const getDeclaredNames = (settings: Record<string, { aliases: string[] }>): [name: string, id: string][] =>
  Object.entries(settings).flatMap(([id, { aliases }]) => [id, ...aliases].map((name): [string, string] => [name, id]));

const toComparisonKey = (id: string): string => id.replaceAll('-', '');
const sortLetters = (key: string): string => Array.from(key).sort().join('');
const stripSuffix = (key: string): string => key.replace(/(?:ing|s)$/, '');

const isInflection = (candidate: string, target: string): boolean =>
  target.length >= 3 && stripSuffix(candidate) === stripSuffix(target);

/**
 * Accepts an omitted, inserted or transposed letter inside the name. A substitution or an edit at either end usually
 * gives another word: routes and router, node and code.
 */
function isTypo(candidate: string, target: string): boolean {
  if (candidate.at(0) !== target.at(0) || candidate.replace(/\D/g, '') !== target.replace(/\D/g, '')) return false;
  const editDistance = distance(candidate, target);
  if (editDistance === 2 && sortLetters(candidate) === sortLetters(target)) return target.length >= 4;
  const isInterior = candidate.length !== target.length && candidate.at(-1) === target.at(-1);
  return editDistance === 1 && isInterior && target.length >= 6;
}

/** Prefers a hyphenated form, then the most frequent form. */
function selectCanonicalForm({ formCounts }: NameGroup): string {
  const ranked = [...formCounts].sort(
    ([a, countA], [b, countB]) => +b.includes('-') - +a.includes('-') || countB - countA,
  );
  return ranked[0]?.[0] ?? '';
}

/**
 * Maps the spelling variants in `occurrences` to canonical ids. In `declared`, a later pair overrides an earlier one.
 * A name for which `isKnownWord` returns true is never treated as a typo.
 */
export function buildNameIndex(
  occurrences: NameOccurrence[],
  declared: [name: string, id: string][],
  isKnownWord: (key: string) => boolean = () => false,
): NameIndex {
  const toCachedId = memoize(toId);
  const ids = new Map(declared.map(([name, id]) => [toComparisonKey(toCachedId(name)), toCachedId(id)]));
  // Resolve aliases that point to another alias.
  for (const [key, id] of ids) ids.set(key, ids.get(toComparisonKey(id)) ?? id);
  const groups = new Map<string, NameGroup>();
  for (const key of ids.keys())
    groups.set(key, { key, count: occurrences.length, isExact: true, formCounts: new Map() });
  for (const { name, isFreeText } of occurrences) {
    const form = toCachedId(name);
    const key = toComparisonKey(form);
    const group = groups.getOrInsertComputed(key, () => ({ key, count: 0, isExact: false, formCounts: new Map() }));
    group.count++;
    group.isExact ||= !isFreeText;
    group.formCounts.set(form, (group.formCounts.get(form) ?? 0) + 1);
  }

  const minCount = occurrences.filter(({ isFreeText }) => isFreeText).length < SINGLETON_FILTER_THRESHOLD ? 1 : 2;
  const targets: NameGroup[] = [];
  for (const group of [...groups.values()].sort((a, b) => +b.isExact - +a.isExact || b.count - a.count)) {
    const isTarget = ({ key, isExact, count }: NameGroup): boolean =>
      (count >= group.count * MIN_TARGET_RATIO.exact && isInflection(group.key, key)) ||
      (count >= group.count * MIN_TARGET_RATIO[isExact ? 'exact' : 'freeText'] &&
        isTypo(group.key, key) &&
        !isKnownWord(group.key));
    const target = group.isExact ? undefined : targets.find(isTarget);
    if (!target && !group.isExact && group.count < minCount) continue;
    ids.set(group.key, ids.get((target ?? group).key) ?? selectCanonicalForm(group));
    if (!target && targets.length < MAX_TYPO_TARGETS) targets.push(group);
  }
  const resolveId = memoize((name: string) => ids.get(toComparisonKey(toCachedId(name))) || []);
  return {
    ids: [...new Set(ids.values())].filter(Boolean),
    resolveIds: (names) => (names.length === 0 ? [] : [...new Set(names.flatMap(resolveId))]),
  };
}
