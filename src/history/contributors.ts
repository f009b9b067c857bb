import type { Change } from '../model/change.ts';
import type { Release } from '../model/release.ts';
import type { HistoryIndex } from './history-index.ts';
import { compareText } from './releases/versions.ts';

export interface Contributor extends Pick<Change, 'authorIsLogin'> {
  author: string;
  count: number;
  isFirstTimer: boolean;
}

/** Returns the lower-case author, or null for bots, housekeeping and unknown authors. */
const getAuthorKey = ({ housekeeping }: Change, author: string | null): string | null =>
  author === null || housekeeping || author.endsWith('[bot]') ? null : author.toLowerCase();

/** Returns each author's first change. Empty if older history is excluded or unknown. */
export function findFirstContributions(index: HistoryIndex): Set<Change> {
  const hasCompleteHistory = ({ commit, previous }: Release): boolean =>
    commit !== null && (previous === null || index.release(previous) !== undefined);
  if (!index.releases.every(hasCompleteHistory)) return new Set();
  const firstContributions = new Map<string, Change>();
  for (const change of index.changes) {
    const authorKey = getAuthorKey(change, change.author);
    if (authorKey !== null && change.placed && !firstContributions.has(authorKey))
      firstContributions.set(authorKey, change);
  }
  return new Set(firstContributions.values());
}

/** Returns the authors and co-authors of `changes`, by descending change count. */
export function getContributors(changes: Change[], firstContributions: ReadonlySet<Change> = new Set()): Contributor[] {
  const contributors = new Map<string, Contributor>();
  for (const change of changes) {
    for (const { author, authorIsLogin } of [change, ...change.coAuthors]) {
      const person = getAuthorKey(change, author);
      if (person === null || author === null) continue;
      const contributor = contributors.get(person) ?? { author, authorIsLogin, count: 0, isFirstTimer: false };
      contributor.count++;
      contributor.authorIsLogin ||= authorIsLogin;
      contributor.isFirstTimer ||= author === change.author && firstContributions.has(change);
      contributors.set(person, contributor);
    }
  }
  return [...contributors].sort(([a, x], [b, y]) => y.count - x.count || compareText(a, b)).map(([, person]) => person);
}
