import type { Commit } from '../../sources/git/read-commits.ts';
import { followFirstParents } from './commit-graph.ts';
import type { CommitHeader, HeaderReader } from './header-reader.ts';
import { isReleaseBranch } from './published-refs.ts';

/** A commit that may be a change: a merge, a squash or a direct commit. */
export interface MergeCandidate extends CommitHeader {
  commit: Commit;
  /** The merged commits, excluding those of nested candidates. */
  inner: Commit[];
  /** The enclosing merge, if the commit is not directly on a published branch. */
  outer: MergeCandidate | null;
  /** True on the default branch's first-parent chain, or if a sync merged it there from an unpublished branch. */
  onTrunk: boolean;
  /** Identifies the first-parent chain that has the commit, or the outermost merge. */
  chainIndex: number;
  /** True if the commit is part of an unrelated history that was merged in, whose PR numbers may be another project's. */
  isImported: boolean;
}

const INTEGRATION_BRANCH = /^(?:main|master|trunk|develop|development|devel|dev|next|staging|beta|canary)$/;

/** Whether the merged branch is an integration or release branch rather than a topic branch. */
export function mergesSharedBranch({ header }: MergeCandidate): boolean {
  return !header || INTEGRATION_BRANCH.test(header.branch ?? '') || isReleaseBranch(header.branch ?? '');
}

/** A merge without a PR is a change only if it has a custom message. Otherwise its commits are the changes. */
const hasCustomMessage = ({ message }: Commit): boolean =>
  !/^\s*(?:auto-?)?merg/i.test(message) || /release-note/i.test(message);

/** Assigns every commit to the candidate that merged it. The first `trunkCount` of `tips` are the default branch. */
export function findMergeCandidates(tips: Commit[], trunkCount: number, readHeader: HeaderReader): MergeCandidate[] {
  const visited = new Set<Commit>();
  const chains = tips.map((tip) => followFirstParents(tip, visited));
  const trunk = new Set(chains.slice(0, trunkCount).flat());
  const imported = new Set<Commit>();
  const getMergedCommits = (merge: Commit): Commit[] =>
    merge.parents.slice(1).flatMap((parent) => {
      const chain = followFirstParents(parent, visited);
      const base = chain.at(-1)?.parents[0];
      if (!base || imported.has(base)) for (const commit of chain) imported.add(commit);
      return chain;
    });

  // Commits merged by syncs are also published. Visit them first, so that a PR based on them cannot include them.
  const published = chains.flatMap((chain, chainIndex) => chain.map((commit) => ({ commit, chainIndex })));
  const candidates: MergeCandidate[] = [];
  const createCandidate = (commit: Commit, chainIndex: number, outer: MergeCandidate | null): MergeCandidate => {
    const { header, originalPr } = readHeader(commit);
    const [onTrunk, isImported] = [trunk.has(commit), imported.has(commit)];
    return { commit, header, originalPr, inner: [], outer, onTrunk, chainIndex, isImported };
  };
  for (const { commit, chainIndex } of published) {
    const candidate = createCandidate(commit, chainIndex, null);
    if (candidate.header || commit.parents.length < 2 || hasCustomMessage(commit)) {
      candidates.push(candidate);
    } else {
      for (const mergedCommit of getMergedCommits(commit)) {
        published.push({ commit: mergedCommit, chainIndex });
        if (trunk.has(commit)) trunk.add(mergedCommit);
      }
    }
  }

  for (const merge of candidates.sort((a, b) => a.commit.position - b.commit.position).slice()) {
    const pending = getMergedCommits(merge.commit).map((commit) => ({ commit, outer: merge }));
    for (let next = pending.pop(); next; next = pending.pop()) {
      const { commit, outer } = next;
      const candidate = createCandidate(commit, outer.chainIndex, outer);
      const { header } = candidate;
      const nested = header && (header.style === 'merge' || mergesSharedBranch(outer)) ? candidate : null;
      if (nested) candidates.push(nested);
      else outer.inner.push(commit);
      for (const mergedCommit of getMergedCommits(commit))
        pending.push({ commit: mergedCommit, outer: nested ?? outer });
    }
  }
  // A merge without a PR and without inner commits only syncs branches.
  return candidates.filter(({ commit, header, inner }) => header ?? (commit.parents.length < 2 || inner.length > 0));
}
