import type { MessageContext } from '../../parsers/message/message.ts';
import { parseBorsAuthors } from '../../parsers/message/split-message.ts';
import type { Release } from '../../model/release.ts';
import type { Reporter } from '../../model/reporter.ts';
import type { Commit } from '../../sources/git/read-commits.ts';
import type { SourceRecord } from '../../sources/source-record.ts';
import { toIsoDate, computeReachability } from './commit-graph.ts';
import { createAuthorResolver, findCoAuthors } from './author-resolver.ts';
import { findChanges, listAllCommits, listOwnCommits, type GitChange } from './find-changes.ts';
import { createHeaderReader, inferRepository } from './header-reader.ts';
import { orderReleases } from '../releases/order-releases.ts';
import type { MergeOccurrence, Reachability } from './reachability.ts';
import type { PublishedRefs } from './published-refs.ts';
import { NO_REFS, createRefRange, type RefSet } from './ref-set.ts';
import { findMergeCandidates } from './merge-candidates.ts';

/** The data derived from the commit graph, before any message body is parsed. */
export interface GitHistory {
  /** By id, oldest first. */
  changes: Map<string, GitChange>;
  /** The id of the change that each commit belongs to, by full hash. A merge that only syncs branches has none. */
  changeIdsByCommit: Map<string, string>;
  records: SourceRecord[];
  reachability: Reachability;
}

const BREAKING_MARKER = /^.*!: |\nBREAKING[ -]CHANGES?:/;

/** Returns the messages that add notes: all those with the change's trailer, and inside a merge the breaking ones. */
function selectInnerMessages(change: GitChange): string[] {
  const { commit, header, onTrunk, outer } = change.candidate;
  const messages = listOwnCommits(change).flatMap((other) => (other === commit ? [] : other.message));
  // A note of its own would hide those that a batch backport inherits.
  if (!onTrunk && !outer && (messages.length > 1 || change.repeatedPrs.length > 0)) return [];
  return header?.style === 'trailer' ? messages : messages.filter((message) => BREAKING_MARKER.test(message));
}

function createRecords(changes: GitChange[], projectOwner: string | null): SourceRecord[] {
  const resolveAuthor = createAuthorResolver(
    changes.map((change) => change.candidate),
    projectOwner,
  );
  return changes.map((change) => {
    const { pr, candidate } = change;
    const { hash, message, committedAt } = candidate.commit;
    const login = pr !== null && message.startsWith('Merge #') ? parseBorsAuthors(message).get(pr) : undefined;
    const record: SourceRecord = {
      origin: 'git',
      commit: hash,
      message,
      ...(login ? { login } : resolveAuthor(candidate)),
    };
    const date = toIsoDate(committedAt);
    if (pr !== null) record.pr = pr;
    if (date !== null) record.date = date;
    const [coAuthors, innerMessages] = [findCoAuthors(change), selectInnerMessages(change)];
    if (coAuthors.length > 0) record.coAuthors = coAuthors;
    if (innerMessages.length > 0) record.innerMessages = innerMessages;
    return record;
  });
}

/** Consecutive commits of one pull request are one occurrence, unless a ref separates them. */
function getOccurrences({ mergeCommits }: GitChange, reachByPosition: RefSet[]): MergeOccurrence[] {
  const getReach = ({ position }: Commit): RefSet => reachByPosition[position] ?? NO_REFS;
  return mergeCommits
    .filter((commit, index) => {
      const previous = mergeCommits[index - 1];
      return !previous || previous !== commit.parents[0] || getReach(previous) !== getReach(commit);
    })
    .map((commit) => ({ order: commit.position, reach: getReach(commit) }));
}

function indexCommits(changes: GitChange[]): Map<string, string> {
  const changeIdsByCommit = new Map<string, string>();
  for (const change of changes)
    for (const { hash } of listAllCommits(change)) changeIdsByCommit.getOrInsert(hash, change.id);
  return changeIdsByCommit;
}

/** Finds the changes and releases among `commits`. */
export function readGitHistory(
  commits: Commit[],
  { trunks, releaseBranches, tags }: PublishedRefs,
  context: MessageContext,
  reporter: Reporter,
): GitHistory {
  const releases: Release[] = orderReleases(
    tags.map(({ name, commit, time }) => ({ tag: name, commit, date: toIsoDate(time) })),
  );
  const tipHashes = new Set([...trunks, ...releaseBranches, ...tags].map((ref) => ref.commit));
  const byHash = new Map(commits.filter(({ hash }) => tipHashes.has(hash)).map((commit) => [commit.hash, commit]));
  const getTips = (refs: { commit: string | null }[]): Commit[] =>
    refs.flatMap((ref) => byHash.get(ref.commit ?? '') ?? []);
  const [tagTips, branchTips] = [getTips(releases), getTips([...trunks, ...releaseBranches])];

  const projectOwner = context.repository?.split('/')[0] ?? null;
  const readHeader = createHeaderReader({
    ...context,
    repository: context.repository ?? inferRepository(branchTips[0]),
  });
  const candidates = findMergeCandidates([...branchTips, ...tagTips], trunks.length, readHeader);
  const changes = findChanges(candidates, projectOwner, reporter);
  const reach = computeReachability(commits, [...tagTips, ...branchTips]);
  return {
    changes: new Map(changes.map((change) => [change.id, change])),
    changeIdsByCommit: indexCommits(changes),
    records: createRecords(changes, projectOwner),
    reachability: {
      releases,
      occurrences: new Map(changes.map((change) => [change.id, getOccurrences(change, reach)])),
      trunk: createRefRange(releases.length, releases.length + trunks.length),
      branches: createRefRange(releases.length, releases.length + branchTips.length),
      branchTips: [...trunks, ...releaseBranches].map(({ name }, tipIndex) => ({
        name,
        date: toIsoDate(branchTips[tipIndex]?.committedAt ?? 0),
        refs: createRefRange(releases.length + tipIndex),
      })),
    },
  };
}
