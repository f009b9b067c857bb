import { parseMessage } from '../../parsers/message/parse-message.ts';
import type { Change } from '../../model/change.ts';
import type { Commit } from '../../sources/git/read-commits.ts';
import { listAllCommits } from '../graph/find-changes.ts';
import type { Draft } from '../records/draft.ts';
import type { ChangeGraph } from './change-graph.ts';

/** Git's default minimum length of an abbreviated hash. */
const HASH_PREFIX_LENGTH = 7;
const COMMIT_REFERENCE = /cherry.picked from commit|This reverts commit|^Backport of [\da-f]{7}/im;

export interface OwnedHash {
  hash: string;
  owner: Change;
}

/** Returns the targets in the message of a commit inside a pull request, or null if it names no commit. */
export const parseCommitReferences = ({ message }: Commit): Pick<Draft, 'picks' | 'reverts'> | null =>
  COMMIT_REFERENCE.test(message) ? parseMessage(message, { repository: null }) : null;

export const groupHashesByOwner = (hashes: OwnedHash[]): [owner: Change, hashes: Set<string>][] =>
  [...Map.groupBy(hashes, ({ owner }) => owner)].map(([owner, group]) => [
    owner,
    new Set(group.map(({ hash }) => hash)),
  ]);

/** Resolves PR numbers and commit hashes to changes. */
export class ReferenceIndex {
  private readonly byPr = new Map<number, Change>();
  private readonly byPrefix = new Map<string, OwnedHash[]>();
  private readonly graph: ChangeGraph;

  constructor(changes: Change[], graph: ChangeGraph) {
    this.graph = graph;
    for (const owner of changes) {
      if (owner.pr !== null) this.byPr.set(owner.pr, owner);
      const gitChange = graph.gitChanges.get(owner.id);
      for (const { hash } of gitChange ? listAllCommits(gitChange) : [{ hash: owner.commit ?? '' }])
        this.byPrefix.getOrInsert(hash.slice(0, HASH_PREFIX_LENGTH), []).push({ hash, owner });
    }
  }

  findByPrNumbers(prs: number[]): Change[] {
    return prs.flatMap((pr) => this.byPr.get(pr) ?? []);
  }

  findByHashes(prefixes: string[]): OwnedHash[] {
    return prefixes.flatMap(
      (prefix) =>
        this.byPrefix.get(prefix.slice(0, HASH_PREFIX_LENGTH))?.filter(({ hash }) => hash.startsWith(prefix)) ?? [],
    );
  }

  /** Whether `hashes` includes a merge commit of `owner`, or all of its non-merge commits. */
  isFullyReferenced(owner: Change, hashes: Set<string>): boolean {
    const isNamed = ({ hash }: Commit): boolean => hashes.has(hash);
    const gitChange = this.graph.gitChanges.get(owner.id);
    const merges = gitChange?.candidate.header?.style === 'trailer' ? [] : (gitChange?.mergeCommits ?? []);
    return merges.some(isNamed) || this.graph.getCommits(owner).every(isNamed);
  }
}
