import type { Change } from '../../model/change.ts';
import type { Release } from '../../model/release.ts';
import { NO_REFS, createRefRange, union, type RefSet } from './ref-set.ts';
import type { Draft } from '../records/draft.ts';
import { orderReleases } from '../releases/order-releases.ts';

/** One merge of a change. */
export interface MergeOccurrence {
  /** Topological order: greater than that of every ancestor. */
  order: number;
  reach: RefSet;
}

export interface BranchTip {
  name: string;
  /** The commit's date, as ISO 8601 in UTC. */
  date: string | null;
  refs: RefSet;
}

/** Maps changes to the refs that reach them. A release's ref number is its index in `releases`; branches follow. */
export interface Reachability {
  releases: Release[];
  /** Keyed by change id. A change without an entry has `placed: false`. */
  occurrences: Map<string, MergeOccurrence[]>;
  trunk: RefSet;
  branches: RefSet;
  /** A name occurs twice if the local and the remote branch are both published. */
  branchTips: BranchTip[];
}

/** Returns the refs that reach any merge occurrence of a change. */
export const getReachingRefs = ({ id }: Change, { occurrences }: Reachability): RefSet =>
  (occurrences.get(id) ?? []).map(({ reach }) => reach).reduce(union, NO_REFS);

/** Derives reachability from `listedIn`: a patch release's changes stay on its line, others also reach later lines. */
export function inferReachabilityFromListings(drafts: Draft[]): Reachability {
  const tags = new Set(drafts.flatMap((draft) => draft.listedIn));
  const releases = orderReleases([...tags].map((tag) => ({ tag, commit: null, date: null })));
  const trunk = createRefRange(releases.length);
  const listings = new Map(
    releases.map(({ tag, series, line }, order) => {
      const startsLine = /^(?:\.0)*(?![.\d])/.test(tag.replace(/^.*?\d+\.\d+/, ''));
      const last = releases.findLastIndex((later) => (startsLine ? later.series === series : later.line === line));
      return [tag, { order, startsLine, reach: union(createRefRange(order, last + 1), startsLine ? trunk : NO_REFS) }];
    }),
  );

  const occurrences = new Map<string, MergeOccurrence[]>();
  for (const { change, listedIn } of drafts) {
    const changeListings = listedIn.flatMap((tag) => listings.get(tag) ?? []).sort((a, b) => a.order - b.order);
    // A final release's file repeats the entries of its prereleases; these are not separate merges.
    const firstOnTrunk = changeListings.find((listing) => listing.startsLine);
    const distinct = [...new Set(changeListings)].filter(({ order }) => !firstOnTrunk || order <= firstOnTrunk.order);
    const orderOffset = 1 - 1 / ((change.pr ?? 0) + 1);
    if (distinct.length > 0)
      occurrences.set(
        change.id,
        distinct.map(({ order, reach }) => ({ order: order + orderOffset, reach })),
      );
  }
  return { releases, occurrences, trunk, branches: trunk, branchTips: [] };
}
