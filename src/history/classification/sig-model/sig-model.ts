import { type FeatureGroup, FEATURE_GROUPS } from './features.ts';
import { type Sample, countFeatures, buildTrainingSet } from './training-set.ts';
import { type TrainingExample, FeatureDistributions } from './feature-distributions.ts';
import { SparseAccumulator } from './sparse-vector.ts';
import type { Signal, SigWeights } from './weights.ts';

export interface SigModel {
  /** Calls `visit` with each SIG that has a positive score. */
  scoreSigs: (sample: Sample, weights: SignalWeights, visit: (sig: number, score: number) => void) => void;
  /** Returns the strongest feature for `sig`, or null if only its name or ownership share contributes. */
  explainSig: (sample: Sample, weights: SignalWeights, sig: number) => { group: FeatureGroup; feature: number } | null;
}

type SignalWeights = SigWeights['signals'];

interface EnsembleMember {
  group: FeatureGroup;
  getWeight: (weights: SignalWeights) => number;
  distributions: FeatureDistributions;
}

const GROUP_SIGNALS: Record<FeatureGroup, [stated: Signal, broad: Signal]> = {
  paths: ['statedPaths', 'broadPaths'],
  words: ['statedWords', 'broadWords'],
  author: ['statedAuthor', 'broadAuthor'],
};

/**
 * Trains on `samples`, or returns null if there are too few examples. `vocabulary` lists each group's features. Each
 * sample without a stated SIG represents `stride` changes.
 */
export function trainSigModel(
  samples: Sample[],
  vocabulary: Record<FeatureGroup, string[]>,
  stride: number,
): SigModel | null {
  const { stated, broad } = buildTrainingSet(samples, stride);
  if (broad.length === 0) return null;

  const ensemble = FEATURE_GROUPS.flatMap((group) => {
    const frequency = countFeatures(samples, group, vocabulary[group].length, stride);
    const createMember = (examples: TrainingExample[][], getWeight: EnsembleMember['getWeight']): EnsembleMember => ({
      group,
      getWeight,
      distributions: new FeatureDistributions(group, examples, frequency),
    });
    const [statedSignal, broadSignal] = GROUP_SIGNALS[group];
    return stated.length > 0
      ? [
          createMember(stated, (weights) => weights[statedSignal]),
          createMember(broad, (weights) => weights[broadSignal]),
        ]
      : [createMember(broad, (weights) => weights[statedSignal] + weights[broadSignal])];
  });

  const [votes, scores] = [new SparseAccumulator(), new SparseAccumulator()];
  return {
    scoreSigs({ features, ownerShares }, weights, visit) {
      // Sum square roots, so that agreement of several feature groups outweighs one strong group.
      for (const { group, getWeight, distributions } of ensemble) {
        const weight = getWeight(weights);
        distributions.addVotes(features[group], votes);
        votes.drain((sig, sum) => scores.add(sig, weight * Math.sqrt(sum)));
      }
      ownerShares.keys.forEach((sig, index) =>
        scores.add(sig, weights.ownerShare * Math.sqrt(ownerShares.values[index] ?? 0)),
      );
      scores.addAll(features.sigNames, weights.sigName);
      scores.drain(visit);
    },
    explainSig({ features }, weights, sig) {
      let best: { group: FeatureGroup; feature: number; strength: number } | null = null;
      for (const { group, getWeight, distributions } of ensemble) {
        const weight = getWeight(weights);
        const { feature, strength } = distributions.findStrongestFeature(features[group], sig);
        if (weight * strength > (best?.strength ?? 0)) best = { group, feature, strength: weight * strength };
      }
      return best;
    },
  };
}
