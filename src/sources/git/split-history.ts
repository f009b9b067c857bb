import type { Ref } from './read-refs.ts';
import { runGit } from './run-git.ts';

export interface HistorySplit {
  /** The number of commits on the first-parent chain of `tip` that no base reaches. */
  aheadCount: number;
  /** The newest commit on that chain that a base reaches, or null if there is none. */
  sharedCommit: string | null;
}

/** Splits the first-parent chain of the commit `tip` at the point where it joins the history of `bases`. */
export async function splitHistory(directory: string, tip: string, bases: Ref[]): Promise<HistorySplit> {
  const input = [tip, ...bases.map(({ commit }) => `^${commit}`), ''].join('\n');
  const output = await runGit(directory, ['rev-list', '--first-parent', '--topo-order', '--parents', '--stdin'], {
    input,
  });
  const rows = output.split('\n').slice(0, -1);
  const oldestRow = rows.at(-1);
  return { aheadCount: rows.length, sharedCommit: oldestRow ? (oldestRow.split(' ')[1] ?? null) : tip };
}
