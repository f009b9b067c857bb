import { findNamedDefaultBranchTips, listPublishedRefs, type PublishedRefs } from '../history/graph/published-refs.ts';
import type { Reporter } from '../model/reporter.ts';
import type { Repository } from '../sources/git/open-repository.ts';
import type { Branch, Refs } from '../sources/git/read-refs.ts';
import { splitHistory } from '../sources/git/split-history.ts';
import { formatCount } from '../model/format.ts';

async function findPushedTrunks(directory: string, { trunks, tags }: PublishedRefs, refs: Refs): Promise<Branch[]> {
  const remoteBranches = refs.branches.filter(({ isRemote }) => isRemote);
  const namedTrunks = findNamedDefaultBranchTips({ ...refs, branches: remoteBranches });
  const pushedTrunks = namedTrunks.length > 0 ? namedTrunks : trunks.filter(({ isRemote }) => isRemote);
  const localTrunk = trunks.find(({ isRemote }) => !isRemote);
  if (!localTrunk) return pushedTrunks;

  // A prefix of the local default branch counts if a version tag publishes it, or if the remote has it by another name.
  const { sharedCommit } = await splitHistory(directory, localTrunk.commit, [...remoteBranches, ...tags]);
  if (sharedCommit === null) return pushedTrunks;
  const isPrefixNeeded =
    pushedTrunks.length === 0 || (await splitHistory(directory, sharedCommit, remoteBranches)).aheadCount > 0;
  return isPrefixNeeded ? [...pushedTrunks, { ...localTrunk, commit: sharedCommit }] : pushedTrunks;
}

/** Replaces the local branches in `candidates` with remote-tracking ones, and reports what that leaves out. */
export async function excludeUnpushed(
  { directory, trackedRemote }: Repository,
  candidates: PublishedRefs,
  refs: Refs,
  reporter: Reporter,
): Promise<PublishedRefs> {
  if (trackedRemote === null) return candidates;
  const published: PublishedRefs = {
    trunks: await findPushedTrunks(directory, candidates, refs),
    releaseBranches: candidates.releaseBranches.filter(({ isRemote }) => isRemote),
    tags: candidates.tags,
  };

  const publishedRefs = listPublishedRefs(published);
  const publishedBranches = [...published.trunks, ...published.releaseBranches];
  for (const { name, commit, isRemote } of [...candidates.trunks, ...candidates.releaseBranches]) {
    const counterparts = publishedBranches.filter((branch) => branch.name === name);
    if (isRemote || counterparts.some((branch) => branch.commit === commit)) continue;
    if (counterparts.length === 0) reporter.skip(`local branches that are not on ${trackedRemote}`, name);
    else {
      const { aheadCount } = await splitHistory(directory, commit, publishedRefs);
      if (aheadCount === 0) continue;
      reporter.skip('branch tips that are unpushed', `${formatCount(aheadCount, 'commit')} on ${name}`);
    }
    reporter.hint(`To publish work that is not pushed to ${trackedRemote}, pass --include-unpushed.`);
  }
  return published;
}
