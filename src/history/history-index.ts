import type { Change, ReleaseSpan } from '../model/change.ts';
import type { Release } from '../model/release.ts';

/** The fields of a change that history queries need. The browser loads only these and the displayed fields. */
export type LinkedChange = Pick<
  Change,
  | 'id'
  | 'noteFrom'
  | 'originals'
  | 'backports'
  | 'possibleEquivalents'
  | 'hasOwnCommits'
  | 'undoes'
  | 'revertedBy'
  | 'branchOnly'
  | 'housekeeping'
  | 'reachableFrom'
  | 'presentIn'
>;

export type OrderedRelease = Pick<
  Release,
  'tag' | 'series' | 'line' | 'prerelease' | 'marker' | 'previous' | 'since' | 'aliasOf' | 'date'
>;

export interface ReleaseLine<R> {
  name: string;
  series: string;
  /**
   * Final releases, or prereleases if the line has no final release. Ascending. Used for "Latest" and "Released in".
   */
  primaryReleases: R[];
  /** All releases except markers, ascending. */
  releases: R[];
}

/** Lookups over all releases and any subset of changes. */
export class HistoryIndex<C extends LinkedChange = Change, R extends OrderedRelease = Release> {
  readonly releases: R[];
  readonly changes: C[];
  /** Sorted by series, then ascending. Excludes aliases, and lines that have only markers. */
  readonly lines: ReleaseLine<R>[];
  private readonly byId: Map<string, C>;
  private readonly releaseIndexes: Map<string, number>;
  private readonly linesBySeries: Map<string, ReleaseLine<R>[]>;
  private readonly lineIndexes: Map<string, number>;

  constructor({ releases, changes }: { releases: R[]; changes: C[] }) {
    this.releases = releases;
    this.changes = changes;
    this.byId = new Map(changes.map((change) => [change.id, change]));
    this.releaseIndexes = new Map(releases.map(({ tag }, index) => [tag, index]));
    for (const { tag, aliasOf } of releases)
      if (aliasOf !== null) this.releaseIndexes.set(tag, this.getReleaseIndex(aliasOf));
    const byLine = Map.groupBy(
      releases.filter(({ marker, aliasOf }) => !marker && aliasOf === null),
      ({ line }) => line,
    );
    this.lines = [...byLine].map(([name, lineReleases]): ReleaseLine<R> => {
      const finals = lineReleases.filter(({ prerelease }) => !prerelease);
      return {
        name,
        series: lineReleases[0]?.series ?? '',
        primaryReleases: finals.length > 0 ? finals : lineReleases,
        releases: lineReleases,
      };
    });
    this.linesBySeries = Map.groupBy(this.lines, ({ series }) => series);
    this.lineIndexes = new Map(this.lines.map(({ name }, index) => [name, index]));
  }

  change(id: string): C | undefined {
    return this.byId.get(id);
  }

  /** Returns the changes with the given `ids`, skipping unknown ids. */
  getChanges(ids: readonly string[]): C[] {
    const found: C[] = [];
    for (const id of ids) {
      const change = this.byId.get(id);
      if (change) found.push(change);
    }
    return found;
  }

  /** Resolves an alias to its release. Returns undefined for an unknown tag, including a `previous` older than `oldestRelease`. */
  release(tag: string | null): R | undefined {
    return this.releases[this.getReleaseIndex(tag)];
  }

  /** Returns the index of `release(tag)` in `releases`, or `releases.length` if it is null or unknown. */
  getReleaseIndex(tag: string | null): number {
    return (tag === null ? undefined : this.releaseIndexes.get(tag)) ?? this.releases.length;
  }

  /** Returns the lines of `series`, ascending. */
  getSeriesLines(series: string): ReleaseLine<R>[] {
    return this.linesBySeries.get(series) ?? [];
  }

  /** Returns the release under a former tag prefix from which `series` continues. */
  getPredecessor(series: string): R | undefined {
    const since = this.release(this.getSeriesLines(series)[0]?.primaryReleases[0]?.since ?? null);
    return since?.series === series ? undefined : since;
  }

  /** Returns the release's line, or the line at `offset` from it in the same series. */
  getLine({ line, series }: R, offset = 0): ReleaseLine<R> | undefined {
    const candidate = this.lines[(this.lineIndexes.get(line) ?? NaN) + offset];
    return candidate?.series === series ? candidate : undefined;
  }

  isWithin(tag: string, spans: ReleaseSpan[]): boolean {
    const index = this.getReleaseIndex(tag);
    return spans.some(([first, end]) => this.getReleaseIndex(first) <= index && index < this.getReleaseIndex(end));
  }

  /** Counts the releases in `ordered`, a subsequence of `releases`, that precede `tag`. Uses binary search. */
  countBefore(ordered: R[], tag: string | null): number {
    const index = this.getReleaseIndex(tag);
    let [low, high] = [0, ordered.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.getReleaseIndex(ordered[middle]?.tag ?? null) < index) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Returns the first release in `ordered` that contains the change, and the release after the last one that does. */
  findPresenceRange(ordered: R[], { presentIn }: C): { first: R | undefined; after: R | undefined } {
    const ranges = presentIn
      .map(([first, end]) => ({ start: this.countBefore(ordered, first), end: this.countBefore(ordered, end) }))
      .filter(({ start, end }) => start < end);
    return { first: ordered[ranges[0]?.start ?? NaN], after: ordered[ranges.at(-1)?.end ?? NaN] };
  }

  /** Whether the change or one of its backports is reachable from `tag` and not reverted there. */
  has(tag: string, change: Pick<C, 'presentIn'>): boolean {
    return this.isWithin(tag, change.presentIn);
  }

  /** Whether the change itself, ignoring backports, is reachable from `tag`. */
  reaches(tag: string, change: C): boolean {
    return change.reachableFrom.some((spans) => this.isWithin(tag, spans));
  }

  /** Whether the change itself has a merge that is reachable from `to` and not from `from`. */
  isNew(change: C, from: string, to: string): boolean {
    return change.reachableFrom.some((spans) => this.isWithin(to, spans) && !this.isWithin(from, spans));
  }

  /** Returns the possible equivalents of `change` that `tag` has. */
  findPossibleEquivalents(tag: string, change: C): C[] {
    return this.getChanges(change.possibleEquivalents).filter((other) => this.has(tag, other));
  }

  /** Returns `change` followed by its backports. */
  getChangeWithBackports(change: C): C[] {
    return [change, ...this.getChanges(change.backports)];
  }
}
