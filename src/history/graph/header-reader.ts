import { parseHeader } from '../../parsers/message/header.ts';
import type { Header, MessageContext } from '../../parsers/message/message.ts';
import { parsePrTrailers, type TrailerReference } from '../../parsers/message/trailers.ts';
import type { Commit } from '../../sources/git/read-commits.ts';

export interface CommitHeader {
  header: Header | null;
  /** The number in the commit's `PR-URL:` trailer, if a later pull request, the one in `header`, merged this copy. */
  originalPr: number | null;
}

export type HeaderReader = (commit: Commit) => CommitHeader;

/** Number of default-branch commits from which `inferRepository` takes the majority. */
const SAMPLE_SIZE = 100;

/** Returns the repository that the trailers of most recent default-branch commits name. */
export function inferRepository(trunkTip: Commit | undefined): string | null {
  const repositories: (string | null)[] = [];
  for (let commit = trunkTip; commit && repositories.length < SAMPLE_SIZE; commit = commit.parents[0])
    repositories.push(parsePrTrailers(commit.message).original?.repository ?? null);
  const groups = Map.groupBy(repositories, (repository) => repository);
  return [...groups].find(([, group]) => group.length * 2 > repositories.length)?.[0] ?? null;
}

/** Creates a reader of the pull request that a commit's subject or trailers name. */
export function createHeaderReader({ repository, hasSeparateIssueNumbers }: MessageContext): HeaderReader {
  const ownRepositories = [null, repository?.toLowerCase()];
  const getOwnPr = (reference: TrailerReference | null): number | null =>
    reference && ownRepositories.includes(reference.repository) ? reference.pr : null;

  return ({ message }) => {
    const header = parseHeader(message, hasSeparateIssueNumbers);
    if (header?.style === 'merge') return { header, originalPr: null };
    const { original, backport } = parsePrTrailers(message);
    const originalPr = getOwnPr(original);
    const pr = getOwnPr(backport) ?? originalPr;
    // A lower number in the subject is an issue. A higher one is a pull request that squashed a copy of the commit.
    if (pr === null || (header && header.pr > pr)) return { header, originalPr };
    return {
      header: { style: 'trailer', pr, alsoMerged: [], branchOwner: null, branch: null },
      originalPr: pr === originalPr ? null : originalPr,
    };
  };
}
