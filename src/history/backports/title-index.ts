/** Minimum length of a truncated title for a prefix lookup. */
const PREFIX_KEY_LENGTH = 24;
/** Maximum number of same-title entries tested per lookup, which keeps the total time linear. */
const MAX_CANDIDATES = 500;

interface TitleEntry<T> {
  title: string;
  order: number;
  owner: T;
}

function countUpTo(sorted: { order: number }[], order: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle]?.order ?? Infinity) <= order) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Looks up changes by full title, or by a title truncated with `…`. */
export class TitleIndex<T> {
  private readonly byTitle = new Map<string, TitleEntry<T>[]>();
  private readonly byPrefix = new Map<string, TitleEntry<T>[]>();

  /** Entries must be added oldest first. */
  add(entry: TitleEntry<T>): void {
    this.byTitle.getOrInsert(entry.title, []).push(entry);
    this.byPrefix.getOrInsert(entry.title.slice(0, PREFIX_KEY_LENGTH), []).push(entry);
  }

  /** Returns the newest eligible owner that matches `query` and is not after `order`. */
  findLatest(query: string, order: number, isEligible: (owner: T) => boolean): T | undefined {
    const prefix = query.replace(/…$/, '');
    const isExactQuery = prefix === query || prefix.length < PREFIX_KEY_LENGTH;
    const candidates =
      (isExactQuery ? this.byTitle.get(query) : this.byPrefix.get(prefix.slice(0, PREFIX_KEY_LENGTH))) ?? [];
    const end = countUpTo(candidates, order);
    return candidates
      .slice(Math.max(0, end - MAX_CANDIDATES), end)
      .findLast(({ title, owner }) => title.startsWith(prefix) && isEligible(owner))?.owner;
  }
}
