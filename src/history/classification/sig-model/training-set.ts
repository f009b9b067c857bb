import type { Features, FeatureGroup } from './features.ts';
import type { TrainingExample } from './feature-distributions.ts';
import { type SparseVector, SparseAccumulator } from './sparse-vector.ts';

/** The model input and labels of one change. SIGs are identified by index. */
export interface Sample {
  features: Features;
  stated: number[];
  /** The share of the changed files that each SIG owns. */
  ownerShares: Required<SparseVector>;
}

type Labels = Omit<Sample, 'features'>;

/** Weight of a stated SIG in the `broad` set, relative to a label derived from ownership. */
const STATED_LABEL_WEIGHT = 4;

/** SIGs with fewer examples are excluded from training. */
const MIN_EXAMPLES_PER_SIG = 3;
const MIN_EXAMPLE_WEIGHT = 0.01;
/** Minimum fraction of changes with a stated SIG for training on stated SIGs. */
const MIN_STATED_FRACTION = 0.01;
/** Minimum fraction of changes with an owner for training on ownership alone. */
const MIN_OWNED_FRACTION = 0.5;

const getSampleWeight = ({ stated }: Labels, stride: number): number => (stated.length > 0 ? 1 : stride);

type Labeler = (sample: Sample, addLabel: (sig: number, weight: number) => void) => void;

const createStatedLabeler =
  (weight: number): Labeler =>
  ({ stated }, addLabel) =>
    stated.forEach((sig) => addLabel(sig, weight / stated.length));

function createWeakLabeler(stride: number): Labeler {
  const accumulator = new SparseAccumulator();
  return (sample, addLabel) => {
    if (sample.stated.length > 0) {
      createStatedLabeler(STATED_LABEL_WEIGHT)(sample, addLabel);
      return;
    }
    accumulator.addAll(sample.ownerShares);
    accumulator.addAll(sample.features.sigNames);
    // Square the values, so that changes concentrated in one SIG weigh more than scattered ones.
    const { keys, values } = accumulator.takeVector();
    const total = Math.max(
      1,
      values.reduce((sum, value) => sum + value ** 2, 0),
    );
    keys.forEach((sig, index) => addLabel(sig, (stride * (values[index] ?? 0) ** 2) / total));
  };
}

/** Returns examples by SIG index. Empty unless at least two SIGs have enough examples. */
function buildExamples(samples: Sample[], labeler: Labeler): TrainingExample[][] {
  const examples: TrainingExample[][] = [];
  for (const sample of samples) {
    labeler(sample, (sig, weight) => {
      if (weight > MIN_EXAMPLE_WEIGHT) (examples[sig] ??= []).push({ features: sample.features, weight });
    });
  }
  const filtered = examples.map((sigExamples) => (sigExamples.length >= MIN_EXAMPLES_PER_SIG ? sigExamples : []));
  return filtered.filter((sigExamples) => sigExamples.length > 0).length >= 2 ? filtered : [];
}

/** Returns the weighted number of changes that have each feature of `group`. */
export function countFeatures(samples: Sample[], group: FeatureGroup, size: number, stride: number): Float32Array {
  const accumulator = new SparseAccumulator();
  for (const sample of samples) accumulator.addAll(sample.features[group], getSampleWeight(sample, stride));
  const frequency = new Float32Array(size);
  accumulator.drain((feature, sum) => (frequency[feature] = sum));
  return frequency;
}

/** Checks whether enough of `samples` have a stated SIG or an owner to train on. */
export function checkLabelCoverage(
  samples: Labels[],
  stride: number,
): { hasEnoughStated: boolean; hasEnoughOwned: boolean } {
  const sumWeights = (subset: Labels[]): number =>
    subset.reduce((sum, sample) => sum + getSampleWeight(sample, stride), 0);
  const getFraction = (predicate: (sample: Labels) => boolean): number =>
    sumWeights(samples.filter(predicate)) / sumWeights(samples);
  return {
    hasEnoughStated: getFraction(({ stated }) => stated.length > 0) >= MIN_STATED_FRACTION,
    hasEnoughOwned: getFraction(({ ownerShares }) => ownerShares.keys.length > 0) >= MIN_OWNED_FRACTION,
  };
}

/** Returns examples by SIG index: `stated` from stated SIGs only, `broad` also from ownership and SIG names. */
export function buildTrainingSet(samples: Sample[], stride: number): Record<'stated' | 'broad', TrainingExample[][]> {
  const { hasEnoughStated, hasEnoughOwned } = checkLabelCoverage(samples, stride);
  const stated = hasEnoughStated ? buildExamples(samples, createStatedLabeler(1)) : [];
  return {
    stated,
    broad: hasEnoughOwned || stated.length > 0 ? buildExamples(samples, createWeakLabeler(stride)) : [],
  };
}
