import type { GitChange } from '../history/graph/find-changes.ts';
import type { Commit } from '../sources/git/read-commits.ts';
import type { MatchContext } from '../sources/github/match-pull-request.ts';
import type { SourceRecord } from '../sources/source-record.ts';

/** Maps each unnumbered commit to its parent if one rebase wrote both: they share the committer time and author. */
function findRebasedChildren(changes: GitChange[]): Map<Commit, Commit> {
  const children = new Map<Commit, Commit>();
  for (const { commit, header } of changes.map(({ candidate }) => candidate)) {
    const [parent, secondParent] = commit.parents;
    if (header || secondParent || parent?.committedAt !== commit.committedAt) continue;
    if (parent.authorName === commit.authorName) children.set(parent, commit);
  }
  return children;
}

/** Indexes what git and the other `records` know, to check pull requests against. */
export function createMatchContext(records: SourceRecord[], changes: GitChange[]): MatchContext {
  const recordsByPr = Map.groupBy(records, ({ pr }) => pr);
  const changesByPr = new Map(changes.map((change) => [change.pr, change]));
  const statedNumbers = new Map(changes.map(({ candidate }) => [candidate.commit.hash, candidate.header?.pr]));
  const rebasedChildren = findRebasedChildren(changes);

  function listCommits({ mergeCommits, candidate }: GitChange): Commit[] {
    const commits = [...mergeCommits, ...candidate.inner];
    for (let outer = candidate.outer; outer; outer = outer.outer) commits.push(outer.commit);
    for (let child = rebasedChildren.get(candidate.commit); child; child = rebasedChildren.get(child))
      commits.push(child);
    return commits;
  }

  return {
    getStatedNumber: (commit) => statedNumbers.get(commit),
    getEvidence(pr) {
      const change = changesByPr.get(pr);
      const record = recordsByPr.get(pr)?.find(({ message }) => message !== undefined);
      const hashes = change ? listCommits(change).map(({ hash }) => hash) : record?.commit ? [record.commit] : [];
      return { message: record?.message, commits: new Set(hashes) };
    },
  };
}
