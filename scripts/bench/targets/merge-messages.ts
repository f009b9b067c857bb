import { execFileSync } from 'node:child_process';

/** Matches the subject of a merged or squashed pull request. Also used in the git-cliff configuration. */
export const MERGE_PATTERN = String.raw`^(?:Merge pull request #\d+|[^\n]*\(#\d+\)(?:\n|$))`;

/** Returns the messages of the merges reachable from `revisions`. */
export function readMergeMessages(repo: string, revisions: string[]): string[] {
  const args = ['log', '-z', '--format=%B', '--encoding=UTF-8', '--no-show-signature', ...revisions, '--'];
  const mergePattern = new RegExp(MERGE_PATTERN);
  return execFileSync('git', args, { cwd: repo, encoding: 'utf8', maxBuffer: Infinity })
    .split('\0')
    .filter((message) => mergePattern.test(message));
}
