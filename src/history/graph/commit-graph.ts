import type { Commit } from '../../sources/git/read-commits.ts';
import { NO_REFS, createRefRange, union, type RefSet } from './ref-set.ts';

/** Returns, per commit position, the set of tips that reach the commit. Ref numbers are indexes into `tips`. */
export function computeReachability(commits: Commit[], tips: Commit[]): RefSet[] {
  const reach = commits.map(() => NO_REFS);
  const addRefs = ({ position }: Commit, refs: RefSet): void =>
    void (reach[position] = union(reach[position] ?? NO_REFS, refs));
  tips.forEach((tip, tipIndex) => addRefs(tip, createRefRange(tipIndex)));
  for (const commit of commits.toReversed()) {
    for (const parent of commit.parents) addRefs(parent, reach[commit.position] ?? NO_REFS);
  }
  return reach;
}

/** Returns the first-parent chain from `tip` up to a commit in `visited`, newest first, and adds it to `visited`. */
export function followFirstParents(tip: Commit, visited: Set<Commit>): Commit[] {
  const chain: Commit[] = [];
  for (let commit: Commit | undefined = tip; commit && !visited.has(commit); commit = commit.parents[0]) {
    visited.add(commit);
    chain.push(commit);
  }
  return chain;
}

export function getCommitSubject({ message }: Commit): string {
  const end = message.indexOf('\n');
  return (end < 0 ? message : message.slice(0, end)).trim();
}

/** Returns null for timestamps outside 1970 to 9999, which git accepts. */
export function toIsoDate(seconds: number): string | null {
  return seconds > 0 && seconds < 253402300800 ? new Date(seconds * 1000).toISOString().replace('.000', '') : null;
}
