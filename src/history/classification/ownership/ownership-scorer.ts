import type { OwnerMatch } from './owner-resolver.ts';
import type { WeightedFiles } from './weighted-files.ts';
import { memoize } from '../memoize.ts';

/** The weighted fraction of a change's files that a SIG owns. */
export interface OwnershipShare {
  sig: string;
  share: number;
  reason: string;
}

interface MatchTotals {
  share: number;
  files: number;
  moved: number;
}

const formatReasons = (match: OwnerMatch): Record<'most' | 'some' | 'moved', string> => {
  const directory = match.location === '' ? 'the root OWNERS file' : match.location;
  const [verb, target] =
    match.file === 'OWNERS' ? ['are under', directory] : ['match', `${match.location} in CODEOWNERS`];
  return {
    most: `most changed files ${verb} ${target}`,
    some: `some changed files ${verb} ${target}`,
    moved: `changed files have since moved, and ${verb} ${target}`,
  };
};

/** Creates a function that returns the ownership shares of a change's files, largest first. */
export function createOwnershipScorer(): (weightedFiles: WeightedFiles) => OwnershipShare[] {
  const getReasons = memoize(formatReasons);
  return ({ files, shares }) => {
    const totalsByMatch = new Map<OwnerMatch, MatchTotals>();
    files.forEach(({ owner, moved }, index) => {
      if (!owner) return;
      const totals = totalsByMatch.getOrInsert(owner, { share: 0, files: 0, moved: 0 });
      totals.share += shares[index] ?? 0;
      totals[moved ? 'moved' : 'files']++;
    });

    const ownerShares = new Map<string, OwnershipShare>();
    for (const [owner, totals] of [...totalsByMatch].sort(([, a], [, b]) => b.share - a.share)) {
      const reason =
        getReasons(owner)[totals.files === 0 ? 'moved' : totals.files * 2 > files.length ? 'most' : 'some'];
      for (const sig of owner.sigs) {
        const ownerShare = ownerShares.getOrInsert(sig, { sig, share: 0, reason });
        ownerShare.share += totals.share;
      }
    }
    return [...ownerShares.values()].sort((a, b) => b.share - a.share);
  };
}
