import type { SigResolver } from '../../../src/history/classification/assign-sigs.ts';
import { SIGNALS, TOTAL_WEIGHT, type SigWeights } from '../../../src/history/classification/sig-model/weights.ts';
import type { Change } from '../../../src/model/change.ts';

/** A change with the SIGs that the key file gives it. */
export interface LabelledChange {
  change: Change;
  expected: string[];
  /** The release line, which is the unit of cross-validation. */
  line: string;
}

/** `correctCount` counts changes with an expected SIG. `sigCount` counts all predicted SIGs. */
export interface Totals {
  changeCount: number;
  correctCount: number;
  sigCount: number;
}

/** One SIG that the model scores for a change. `signals` is parallel to `SIGNALS`. */
interface Candidate {
  signals: number[];
  isExpected: boolean;
}

/** Strength of the L2 penalty on each weight's distance from the mean weight. */
const REGULARIZATION = 4;
const ITERATION_COUNT = 500;
const LEARNING_RATE = 1;
/** Maximum mean number of SIGs per training change. */
export const MAX_SIGS_PER_CHANGE = 1.35;

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

const toSignalWeights = (values: number[]): SigWeights['signals'] =>
  Object.fromEntries(SIGNALS.map((signal, index) => [signal, values[index]])) as SigWeights['signals'];

function getCandidates({ classifier }: SigResolver, { change, expected }: LabelledChange): Candidate[] {
  // Scores are linear in the weights, so a unit vector isolates one signal.
  const scoresBySignal = SIGNALS.map(
    (signal) =>
      classifier?.getScores(change, toSignalWeights(SIGNALS.map((other) => Number(other === signal)))) ??
      new Map<string, number>(),
  );
  return [...new Set(scoresBySignal.flatMap((scores) => [...scores.keys()]))].map((sig) => ({
    signals: scoresBySignal.map((scores) => scores.get(sig) ?? 0),
    isExpected: expected.includes(sig),
  }));
}

/** Maximizes the softmax likelihood of the expected SIGs by projected gradient ascent, starting from equal weights. */
function fitSoftmax(samples: Candidate[][]): number[] {
  let weights = SIGNALS.map(() => 1);
  for (let iteration = 0; iteration < ITERATION_COUNT && samples.length > 0; iteration++) {
    const meanWeight = sum(weights) / weights.length;
    const gradient = weights.map((weight) => REGULARIZATION * (meanWeight - weight));
    for (const candidates of samples) {
      const odds = candidates.map(({ signals }) =>
        Math.exp(signals.reduce((score, value, index) => score + value * (weights[index] ?? 0), 0)),
      );
      const [total, expectedTotal] = [sum(odds), sum(odds.filter((_, index) => candidates[index]?.isExpected))];
      candidates.forEach(({ signals, isExpected }, candidateIndex) => {
        const error = (odds[candidateIndex] ?? 0) * (Number(isExpected) / expectedTotal - 1 / total);
        signals.forEach((value, index) => (gradient[index] = (gradient[index] ?? 0) + error * value));
      });
    }
    const stepSize = LEARNING_RATE / (samples.length + REGULARIZATION);
    weights = weights.map((weight, index) => Math.max(0, weight + stepSize * (gradient[index] ?? 0)));
  }
  return weights;
}

/** Classifies `labelled` as a build with `weights` would. `changes` supplies the originals of backports and reverts. */
export function evaluateWeights(
  resolver: SigResolver,
  labelled: LabelledChange[],
  changes: Change[],
  weights: SigWeights,
): Totals {
  const subset = new Set(labelled.map(({ change }) => change));
  const byId = new Map(changes.map((change) => [change.id, change]));
  for (const { originals, undoes } of subset)
    for (const parent of [...originals, ...undoes].flatMap((id) => byId.get(id) ?? [])) subset.add(parent);
  const classifications = resolver.resolveSigs([...subset], weights);
  const getSigs = (change: Change): string[] => classifications.get(change)?.ids ?? [];
  return {
    changeCount: labelled.length,
    correctCount: labelled.filter(({ change, expected }) => getSigs(change).some((id) => expected.includes(id))).length,
    sigCount: sum(labelled.map(({ change }) => getSigs(change).length)),
  };
}

/** Fits the signal weights to `training`, then selects the lowest `runnerUpRatio` within `MAX_SIGS_PER_CHANGE`. */
export function fitWeights(resolver: SigResolver, training: LabelledChange[], changes: Change[]): SigWeights {
  const unstated = training.filter(({ change }) => !resolver.isExplicit(change));
  const samples = unstated.map((labelled) => getCandidates(resolver, labelled));
  const fitted = fitSoftmax(samples.filter((candidates) => candidates.some(({ isExpected }) => isExpected)));
  const signals = toSignalWeights(
    fitted.map((weight) => Math.round((100 * TOTAL_WEIGHT * weight) / sum(fitted)) / 100),
  );
  const ratios = Array.from({ length: 36 }, (_, index) => (30 + 2 * index) / 100);
  const isWithinLimit = (runnerUpRatio: number): boolean =>
    evaluateWeights(resolver, training, changes, { signals, runnerUpRatio }).sigCount <=
    MAX_SIGS_PER_CHANGE * training.length;
  return { signals, runnerUpRatio: ratios.find(isWithinLimit) ?? 1 };
}

/** Evaluates each release line with weights fitted to the other lines. */
export function crossValidate(
  resolver: SigResolver,
  labelled: LabelledChange[],
  changes: Change[],
): Map<string, Totals> {
  return new Map(
    Map.groupBy(labelled, ({ line }) => line)
      .entries()
      .map(([line, heldOut]) => {
        const training = labelled.filter((other) => other.line !== line);
        return [line, evaluateWeights(resolver, heldOut, changes, fitWeights(resolver, training, changes))];
      }),
  );
}
