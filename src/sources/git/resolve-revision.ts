import { runGit } from './run-git.ts';

/** Returns the commit that `revision` names, or null. It is passed on standard input, so it cannot be an option. */
export async function resolveCommit(directory: string, revision: string): Promise<string | null> {
  if (/[\s\0]/.test(revision)) return null;
  const output = await runGit(directory, ['cat-file', '--batch-check=%(objecttype) %(objectname)'], {
    input: `${revision}^{commit}\n`,
  });
  return /^commit (\w+)\n$/.exec(output)?.[1] ?? null;
}

/** Whether `commit` is one of `tips` or an ancestor of one. All are hashes. */
export async function isReachable(directory: string, commit: string, tips: string[]): Promise<boolean> {
  const input = [commit, ...tips.map((tip) => `^${tip}`), ''].join('\n');
  return (await runGit(directory, ['rev-list', '--max-count=1', '--stdin'], { input })) === '';
}

/** Returns the descendants of `commit` that `tips` reach, without `commit` itself. */
export async function listDescendants(directory: string, commit: string, tips: string[]): Promise<Set<string>> {
  const input = [`^${commit}`, ...tips, ''].join('\n');
  const output = await runGit(directory, ['rev-list', '--ancestry-path', '--stdin'], { input });
  return new Set(output.split('\n').slice(0, -1));
}
