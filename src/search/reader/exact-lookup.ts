import { FIELDS, normalizePageName } from '../format.ts';
import type { Reference } from './reference.ts';
import type { IndexReader } from './index-reader.ts';

/** Returns the IDs of the documents that mention `identifier`: by field (note, title, description), then newest first. */
export async function findByIdentifier(identifier: string, reader: IndexReader): Promise<number[]> {
  const lists = await Promise.all(FIELDS.map((field) => reader.lookUp(field, identifier)));
  return [...new Set(lists.flatMap((documentIds) => documentIds.reverse()))];
}

/** Returns the IDs of the pages that have one of `names`, newest first. */
export async function findPages(names: string[], reader: IndexReader): Promise<number[]> {
  const lists = await Promise.all(names.map((name) => reader.lookUp('page', normalizePageName(name))));
  return [...new Set(lists.flatMap((documentIds) => documentIds.reverse()))];
}

async function findByCommit(commit: string, reader: IndexReader): Promise<number[]> {
  // The stored hash is abbreviated if it is the id of a change from a message dump.
  return (await reader.loadCommitShard(commit))
    .filter(([hash]) => hash.startsWith(commit) || commit.startsWith(hash))
    .map(([, documentId]) => documentId);
}

export interface ReferenceResult {
  documentIds: number[];
  /** Explains the results, or their absence. */
  message: string | null;
}

export async function findByReference(
  { pr, issue, commit, advisory, releaseNames = [], notFoundMessage }: Reference,
  reader: IndexReader,
): Promise<ReferenceResult> {
  const [prMatches, issueMatches, ...others] = await Promise.all([
    pr ? reader.lookUp('pr', pr) : [],
    issue ? reader.lookUp('fixes', issue) : [],
    issue ? reader.lookUp('cites', issue) : [],
    commit ? findByCommit(commit, reader) : [],
    findPages(releaseNames, reader),
    ...(advisory
      ? [reader.lookUp('advisory', advisory), findPages([advisory], reader), findByIdentifier(advisory, reader)]
      : []),
  ]);
  const documentIds = [...new Set([...prMatches, ...issueMatches, ...others.flat()])];
  if (documentIds.length === 0) return { documentIds, message: notFoundMessage };
  const isIssue = issue && prMatches.length === 0 && issueMatches.length > 0;
  return { documentIds, message: isIssue ? `${issue} is an issue. These changes fix it.` : null };
}
