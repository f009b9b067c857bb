import type { Change } from '../../../src/model/change.ts';
import type { HistoryWithBodies } from '../../../src/model/history.ts';
import type { HiddenBackport } from './hide-references.ts';

/**
 * `found`: named and linked. `possible`: named, and only a possible equivalent. `missed`: named and neither.
 * `wrong`: linked and not named, from a backport that lacks a named original. `extra`: linked besides all named ones.
 */
export type Outcome = 'found' | 'possible' | 'missed' | 'wrong' | 'extra';

export interface ScoredLink {
  backport: Change;
  original: Change;
  outcome: Outcome;
}

const HASH_PREFIX_LENGTH = 7;

/** Compares the links of `history` with the hidden ones. Omits a backport unless all it names is on the default branch. */
export function scoreLinks(
  { changes, changeIdsByCommit }: HistoryWithBodies,
  backports: HiddenBackport[],
  trunkHashes: string[],
): ScoredLink[] {
  const changesById = new Map(changes.map((change) => [change.id, change]));
  const hashesByPrefix = Map.groupBy(trunkHashes, (hash) => hash.slice(0, HASH_PREFIX_LENGTH));
  const findTrunkChange = (prefix: string): Change | undefined => {
    const hash = hashesByPrefix.get(prefix.slice(0, HASH_PREFIX_LENGTH))?.find((other) => other.startsWith(prefix));
    return changesById.get(changeIdsByCommit.get(hash ?? '') ?? '');
  };

  const namedByBackport = new Map<Change | undefined, (Change | undefined)[]>();
  for (const { commit, prs, commits } of backports) {
    const hashes = [...commits, ...prs.map((pr) => changesById.get(String(pr))?.commit ?? '')];
    const backport = changesById.get(changeIdsByCommit.get(commit) ?? '');
    namedByBackport.getOrInsert(backport, []).push(...hashes.map(findTrunkChange));
  }

  return [...namedByBackport].flatMap(([backport, named]) => {
    if (!backport || !named.every((original) => original !== undefined)) return [];
    const expected = new Set(named);
    const linked = new Set(backport.originals.flatMap((id) => changesById.get(id) ?? []));
    const classifyLink = (original: Change): Outcome => {
      if (!expected.has(original)) return expected.isSubsetOf(linked) ? 'extra' : 'wrong';
      if (linked.has(original)) return 'found';
      return backport.possibleEquivalents.includes(original.id) ? 'possible' : 'missed';
    };
    return [...expected.union(linked)].map((original) => ({ backport, original, outcome: classifyLink(original) }));
  });
}
