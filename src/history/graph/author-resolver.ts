import type { Person } from '../../sources/git/mailmap.ts';
import type { Commit } from '../../sources/git/read-commits.ts';
import type { SourceRecord } from '../../sources/source-record.ts';
import { listAllCommits, type GitChange } from './find-changes.ts';
import type { MergeCandidate } from './merge-candidates.ts';

type AuthorFields = Pick<SourceRecord, 'login' | 'authorName'>;
type NestedCounts = Map<string, Map<string, number>>;

/** An account with this many authors and no majority author is treated as shared, like an organisation's. */
const MIN_SHARED_ACCOUNT_AUTHORS = 4;

/** Returns the first non-merge commit, because the author of a merge commit is the person who merged it. */
const getAuthoredCommit = ({ commit, inner }: MergeCandidate): Commit =>
  inner.find(({ parents }) => parents.length < 2) ?? commit;

/** Returns the people in `Co-authored-by` trailers and the authors of commits that share a trailer, but not the author. */
export function findCoAuthors(change: GitChange): Person[] {
  const { candidate, mergeCommits } = change;
  const people = [
    ...(candidate.header?.style === 'trailer' ? mergeCommits : []).map(({ authorName, login }) => ({
      name: authorName,
      login,
    })),
    ...listAllCommits(change).flatMap(({ coAuthors }) => coAuthors),
  ];
  const author = getAuthoredCommit(candidate);
  return people.filter(({ name, login }) => name !== author.authorName && (!login || login !== author.login));
}

function incrementCount(nestedCounts: NestedCounts, key: string, value: string): void {
  const counts = nestedCounts.getOrInsertComputed(key, () => new Map<string, number>());
  counts.set(value, (counts.get(value) ?? 0) + 1);
}

function findMajority(counts: Map<string, number> | undefined): string | undefined {
  const total = [...(counts?.values() ?? [])].reduce((sum, count) => sum + count, 0);
  return [...(counts ?? [])].find(([, count]) => count * 2 > total)?.[0];
}

/** Creates a resolver that credits a fork's PR to the fork owner, and a shared account's PR to its commit author. */
export function createAuthorResolver(
  candidates: MergeCandidate[],
  projectOwner: string | null,
): (candidate: MergeCandidate) => AuthorFields {
  const namesByOwner: NestedCounts = new Map();
  for (const candidate of candidates) {
    if (candidate.header?.branchOwner)
      incrementCount(namesByOwner, candidate.header.branchOwner, getAuthoredCommit(candidate).authorName);
  }
  const personalAccounts = new Set<string>();
  const ownersByName: NestedCounts = new Map();
  for (const [owner, names] of namesByOwner) {
    const name = findMajority(names);
    if (owner.toLowerCase() === projectOwner?.toLowerCase()) continue;
    if (name === undefined && names.size >= MIN_SHARED_ACCOUNT_AUTHORS) continue;
    personalAccounts.add(owner);
    // Require at least two merges to associate an author name with an account.
    if (name !== undefined && (names.get(name) ?? 0) > 1) incrementCount(ownersByName, name, owner);
  }

  return (candidate) => {
    const owner = candidate.header?.branchOwner;
    if (owner && personalAccounts.has(owner)) return { login: owner };
    const { login: loginFromEmail, authorName } = getAuthoredCommit(candidate);
    const login = loginFromEmail ?? (owner ? findMajority(ownersByName.get(authorName)) : undefined);
    return login ? { login } : { authorName };
  };
}
