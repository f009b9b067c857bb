import type { Features, FeatureGroup } from './features.ts';
import { type SparseVector, SparseAccumulator } from './sparse-vector.ts';

/** A weighted training example for one SIG. */
export interface TrainingExample {
  features: Features;
  weight: number;
}

/** Number of top SIGs stored per feature, so that memory is independent of the SIG count. */
const MAX_SIGS_PER_FEATURE = 4;
/** Sample count at which a feature's confidence is 0.5. */
const SMOOTHING_PRIOR = 2;
/** Added to `SMOOTHING_PRIOR` per change that has the feature, so that frequent features need more examples. */
const SMOOTHING_PER_CHANGE = 0.01;
/** Corrects class imbalance: 0 is no correction, and 1 gives every SIG the same total weight. */
const CLASS_BALANCE_EXPONENT = 0.3;
/** Vote weight assigned to no SIG, so that weak features produce low scores. */
const BACKGROUND_WEIGHT = 0.1;

/** The SIG distribution of each feature in one feature group. */
export class FeatureDistributions {
  private readonly sigs: Int32Array;
  /** Each SIG's fraction of the feature's examples, in descending order. Parallel to `sigs`. */
  private readonly probabilities: Float32Array;
  /** Vote weight per feature. Increases with the number of examples and with their agreement. */
  private readonly confidence: Float32Array;

  /** `examples` is indexed by SIG. `frequency` is indexed by feature, and counts all changes. */
  constructor(group: FeatureGroup, examples: TrainingExample[][], frequency: Float32Array) {
    const size = frequency.length;
    this.sigs = new Int32Array(size * MAX_SIGS_PER_FEATURE);
    this.probabilities = new Float32Array(size * MAX_SIGS_PER_FEATURE);
    this.confidence = new Float32Array(size);
    const [support, total, squares] = [new Float64Array(size), new Float64Array(size), new Float64Array(size)];
    const accumulator = new SparseAccumulator();
    examples.forEach((sigExamples, sig) => {
      let sigWeight = 1;
      for (const { features, weight } of sigExamples) {
        accumulator.addAll(features[group], weight);
        sigWeight += weight;
      }
      const scale = sigWeight ** -CLASS_BALANCE_EXPONENT;
      accumulator.drain((feature, sum) => {
        const balanced = sum * scale;
        support[feature] = (support[feature] ?? 0) + sum;
        total[feature] = (total[feature] ?? 0) + balanced;
        squares[feature] = (squares[feature] ?? 0) + balanced ** 2;
        this.insertTopSig(feature, sig, balanced);
      });
    });

    for (let feature = 0; feature < size; feature++) {
      const [count = 0, sum = 0] = [support[feature], total[feature]];
      if (count === 0) continue;
      for (let slot = feature * MAX_SIGS_PER_FEATURE; slot < (feature + 1) * MAX_SIGS_PER_FEATURE; slot++)
        this.probabilities[slot] = (this.probabilities[slot] ?? 0) / sum;
      const agreement = (squares[feature] ?? 0) / sum ** 2;
      this.confidence[feature] =
        (agreement ** 2 * count) / (count + SMOOTHING_PRIOR + SMOOTHING_PER_CHANGE * (frequency[feature] ?? 0));
    }
  }

  private insertTopSig(feature: number, sig: number, weight: number): void {
    const first = feature * MAX_SIGS_PER_FEATURE;
    let slot = first + MAX_SIGS_PER_FEATURE - 1;
    if (weight <= (this.probabilities[slot] ?? 0)) return;
    for (; slot > first && weight > (this.probabilities[slot - 1] ?? 0); slot--) {
      this.probabilities[slot] = this.probabilities[slot - 1] ?? 0;
      this.sigs[slot] = this.sigs[slot - 1] ?? 0;
    }
    this.probabilities[slot] = weight;
    this.sigs[slot] = sig;
  }

  /** Adds the features' votes to `votes`, keyed by SIG. The added votes sum to less than 1. */
  addVotes({ keys, values }: SparseVector, votes: SparseAccumulator): void {
    const { confidence, sigs, probabilities } = this;
    let total = BACKGROUND_WEIGHT;
    for (let index = 0; index < keys.length; index++)
      total += (confidence[keys[index] ?? 0] ?? 0) * (values?.[index] ?? 1);
    for (let index = 0; index < keys.length; index++) {
      const feature = keys[index] ?? 0;
      const share = ((confidence[feature] ?? 0) * (values?.[index] ?? 1)) / total;
      if (share === 0) continue;
      for (let slot = feature * MAX_SIGS_PER_FEATURE; slot < (feature + 1) * MAX_SIGS_PER_FEATURE; slot++)
        votes.add(sigs[slot] ?? 0, share * (probabilities[slot] ?? 0));
    }
  }

  /** Returns the feature with the largest contribution to `sig`, and that contribution. */
  findStrongestFeature({ keys, values }: SparseVector, sig: number): { feature: number; strength: number } {
    const best = { feature: -1, strength: 0 };
    keys.forEach((feature, index) => {
      for (let slot = feature * MAX_SIGS_PER_FEATURE; slot < (feature + 1) * MAX_SIGS_PER_FEATURE; slot++) {
        if (this.sigs[slot] !== sig) continue;
        const strength = (this.confidence[feature] ?? 0) * (values?.[index] ?? 1) * (this.probabilities[slot] ?? 0);
        if (strength > best.strength) Object.assign(best, { feature, strength });
      }
    });
    return best;
  }
}
