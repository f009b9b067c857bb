import type { MergeCandidate } from './merge-candidates.ts';

/** Number of adjacent numbered commits, on each side, that a PR number is compared with. */
const NEIGHBOR_COUNT = 2;
/** A claim is an outlier if its distance exceeds `OUTLIER_FACTOR` times the least distance, plus `OUTLIER_MARGIN`. */
const OUTLIER_FACTOR = 4;
const OUTLIER_MARGIN = 10;

/** Returns the default-branch commits whose PR number fits its neighbors' far better at another commit. */
function findNumberOutliers(candidates: MergeCandidate[]): Set<MergeCandidate> {
  const claims = candidates
    .flatMap((candidate) => (candidate.onTrunk && candidate.header ? { candidate, pr: candidate.header.pr } : []))
    .filter(({ pr }, index, all) => pr !== all[index - 1]?.pr)
    .map((claim, index) => ({ ...claim, index }));

  function getMedianDistance({ pr, index }: { pr: number; index: number }): number {
    const distances = claims
      .slice(Math.max(0, index - NEIGHBOR_COUNT), index + NEIGHBOR_COUNT + 1)
      .flatMap((neighbor) => Math.abs(neighbor.pr - pr) || [])
      .sort((a, b) => a - b);
    return distances[(distances.length - 1) >> 1] ?? 0;
  }

  const outliers = new Set<MergeCandidate>();
  for (const rivals of Map.groupBy(claims, ({ pr }) => pr).values()) {
    if (rivals.length < 2) continue;
    const leastDistance = rivals.map(getMedianDistance).reduce((a, b) => Math.min(a, b));
    for (const rival of rivals)
      if (getMedianDistance(rival) > leastDistance * OUTLIER_FACTOR + OUTLIER_MARGIN) outliers.add(rival.candidate);
  }
  return outliers;
}

/**
 * Sorts `candidates`, which are oldest first, so that of those that state one PR number the real merge comes first.
 * The others are copies, typing errors, or merges made in another repository.
 */
export function rankCandidates(candidates: MergeCandidate[], forkMerges: Set<MergeCandidate | null>): MergeCandidate[] {
  const outliers = findNumberOutliers(candidates);
  function getRank(candidate: MergeCandidate): number {
    const { header, outer, onTrunk, isImported, commit } = candidate;
    // Most significant first.
    const penalties = [
      forkMerges.has(candidate),
      isImported,
      header?.style !== 'merge',
      outer !== null,
      !onTrunk,
      header?.style === 'squash' && !commit.committedByForge,
      outliers.has(candidate),
    ];
    return penalties.reduce((rank, penalty) => rank * 2 + Number(penalty), 0);
  }
  return [...Map.groupBy(candidates, getRank)].sort(([a], [b]) => a - b).flatMap(([, group]) => group);
}
