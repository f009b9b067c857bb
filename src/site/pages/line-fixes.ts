import type { HistoryIndex } from '../../history/history-index.ts';
import type { Change } from '../../model/change.ts';

export interface LineFix {
  /** `1.9`, `1.9 to 1.11` or `1.9 and later`. */
  lines: string;
  /** Null if these lines have no known fix. */
  tag: string | null;
}

/**
 * Returns a row for each of `fixedIn`, extended to the following lines that start with one of `changes`, and a row for
 * the lines between them that have no known fix. Lines after the last fix are omitted unless they are known to have it.
 */
export function getLineFixes(index: HistoryIndex, fixedIn: string[], changes: Change[]): LineFix[] {
  const releases = fixedIn.flatMap((tag) => index.release(tag) ?? []);
  const tagsByLine = new Map(releases.toReversed().map(({ line, tag }) => [line, tag]));
  return [...new Set(releases.map(({ series }) => series))].flatMap((series) => {
    const lines = index.getSeriesLines(series);
    const runs: { first: string; last: string; tag: string | null }[] = [];
    for (const { name, primaryReleases } of lines) {
      const [tag = null, run] = [tagsByLine.get(name), runs.at(-1)];
      if (!tag && !run) continue;
      const isInherited = changes.some((change) => index.has(primaryReleases[0]?.tag ?? '', change));
      if (run && !tag && isInherited === (run.tag !== null)) run.last = name;
      else runs.push({ first: name, last: name, tag: tag ?? (isInherited ? (primaryReleases[0]?.tag ?? null) : null) });
    }
    if (runs.at(-1)?.tag === null) runs.pop();
    return runs.map(({ first, last, tag }) => ({
      lines: first === last ? first : `${first} ${last === lines.at(-1)?.name ? 'and later' : `to ${last}`}`,
      tag,
    }));
  });
}
