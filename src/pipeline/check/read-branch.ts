import type { Reporter } from '../../model/reporter.ts';
import { findChangelogs } from '../../parsers/changelog/find-changelogs.ts';
import { parseChangelog } from '../../parsers/changelog/parse-changelog.ts';
import type { ChangelogEntry } from '../../parsers/changelog/types.ts';
import { findFragments } from '../../parsers/fragments/parse-fragment.ts';
import type { FragmentFile } from '../../parsers/fragments/types.ts';
import { parseHeader } from '../../parsers/message/header.ts';
import { MergebookError } from '../../model/errors.ts';
import { readFileDiffs } from '../../sources/git/diff-trees.ts';
import { readCommits, type Commit } from '../../sources/git/read-commits.ts';
import { GitError, runGit } from '../../sources/git/run-git.ts';
import { createFetchingTextReader } from '../../sources/notes/text-reader.ts';
import type { SourceRecord } from '../../sources/source-record.ts';

/** What the commits of a pull request contain. */
export interface BranchContent {
  /** One per commit, oldest first, without the merges that only update the branch. */
  records: SourceRecord[];
  /** Added or edited. */
  fragments: (FragmentFile & { text: string })[];
  /** The entries that are new in each changelog, by path. */
  changelogEntries: Map<string, ChangelogEntry[]>;
}

function toRecord({ hash, message, login, authorName, isBoundary }: Commit): SourceRecord[] {
  if (isBoundary) return [];
  const pr = parseHeader(message)?.pr;
  if (pr === undefined && /^Merge (?:branch|remote-tracking|tag|commit|\w{40})/.test(message)) return [];
  const location = `commit ${hash.slice(0, 7)}`;
  return [
    { origin: 'git', location, commit: hash, message, ...(login ? { login } : { authorName }), ...(pr && { pr }) },
  ];
}

async function findMergeBase(directory: string, base: string, head: string): Promise<string> {
  const output = await runGit(directory, ['merge-base', base, head]).catch((error: unknown) => {
    if (!(error instanceof GitError) || error.stderr !== '') throw error;
    throw new MergebookError(
      `Commits ${base.slice(0, 7)} and ${head.slice(0, 7)} have no common ancestor. If the clone is shallow, deepen it.`,
    );
  });
  return output.trim();
}

const parseEntries = (path: string, text: string): ChangelogEntry[] =>
  parseChangelog(path, text).flatMap(({ entries }) => entries);

/** Reads what the commit `head` adds to the commit `base`. */
export async function readBranch(
  directory: string,
  { base, head }: { base: string; head: string },
  reporter: Reporter,
): Promise<BranchContent> {
  const parent = await findMergeBase(directory, base, head);
  const [commits, [diffs = []]] = await Promise.all([
    readCommits(directory, [head], [base]),
    readFileDiffs(directory, [{ hash: head, parent }], []),
  ]);
  const diffsByPath = new Map(diffs.map((diff) => [diff.path, diff]));
  const selectBlobs = <File extends { path: string }>(
    files: File[],
    side: 'before' | 'after',
  ): (File & { hash: string })[] =>
    files.flatMap((file) => {
      const hash = diffsByPath.get(file.path)?.[side];
      return hash ? { ...file, hash } : [];
    });
  const readTexts = createFetchingTextReader(directory, reporter);

  const content: BranchContent = { records: commits.flatMap(toRecord), fragments: [], changelogEntries: new Map() };
  for await (const [file, text] of readTexts(selectBlobs(findFragments(diffsByPath.keys()), 'after')))
    content.fragments.push({ ...file, text });

  const changelogs = findChangelogs([...diffsByPath.keys()]);
  const oldTexts = new Set<string>();
  for await (const [{ path }, text] of readTexts(selectBlobs(changelogs, 'before')))
    for (const entry of parseEntries(path, text)) oldTexts.add(entry.text);
  for await (const [{ path }, text] of readTexts(selectBlobs(changelogs, 'after'))) {
    const newEntries = parseEntries(path, text).filter((entry) => !oldTexts.has(entry.text));
    if (newEntries.length > 0) content.changelogEntries.set(path, newEntries);
  }
  return content;
}
