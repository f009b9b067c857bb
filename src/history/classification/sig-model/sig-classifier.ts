import type { Change } from '../../../model/change.ts';
import { createFeatureExtractor, type FeatureGroup } from './features.ts';
import type { FacetInput, SigClassification } from '../classification.ts';
import { createFileWeigher, type WeightedFiles } from '../ownership/weighted-files.ts';
import { checkLabelCoverage, type Sample } from './training-set.ts';
import { trainSigModel } from './sig-model.ts';
import { MIN_SCORE, type SigWeights } from './weights.ts';
import type { NameIndex } from '../name-index.ts';
import { type OwnershipShare, createOwnershipScorer } from '../ownership/ownership-scorer.ts';

/** Ownership share at which a SIG is assigned regardless of the model. */
const DECISIVE_OWNER_SHARE = 0.75;
/** Ownership share at which a SIG is assigned unless the model overrides it. */
const MIN_OWNER_SHARE = 0.3;
/** With fewer samples, the model classifies only changes without an owner. */
const MIN_SAMPLES_TO_OVERRIDE_OWNERS = 200;
/** Above this count, changes without explicit SIGs are subsampled with a stride of up to `MAX_STRIDE`. */
const TARGET_SAMPLE_COUNT = 10_000;
const MAX_STRIDE = 3;

const REASON_FORMATTERS: Record<FeatureGroup, (text: string) => string> = {
  paths: (path) => `other changes to ${path}`,
  words: (word) => `other changes that say “${word}”`,
  author: (author) => `other changes by ${author}`,
};

function classifyByOwners(ownerShares: OwnershipShare[]): SigClassification | null {
  if (ownerShares.length === 0) return null;
  const reason =
    ownerShares.length === 1
      ? (ownerShares[0]?.reason ?? '')
      : [...new Set(ownerShares.map((ownerShare) => ownerShare.reason))].join('; ');
  return { ids: ownerShares.map(({ sig }) => sig), source: 'owners', reason };
}

/** Returns the shares of at least `MIN_OWNER_SHARE`, or the largest share if only the total reaches it. */
function selectMainOwners(ownerShares: OwnershipShare[]): OwnershipShare[] {
  const mainOwners = ownerShares.filter(({ share }) => share >= MIN_OWNER_SHARE);
  const totalShare = ownerShares.reduce((sum, { share }) => sum + share, 0);
  return mainOwners.length > 0 || totalShare < MIN_OWNER_SHARE ? mainOwners : ownerShares.slice(0, 1);
}

type OwnedSample = Sample & { owners: OwnershipShare[] };
type LabelledFiles = Omit<OwnedSample, 'features'> & { change: Change; weightedFiles: WeightedFiles };

export interface SigClassifierOptions {
  sigs: NameIndex;
  /** Classifications from stated SIGs and path rules. */
  explicit: Map<Change, SigClassification>;
  infer: boolean;
  getDisplayName: (sig: string) => string;
  isVisible: (sig: string) => boolean;
}

export interface SigClassifier {
  classify: (change: Change, weights: SigWeights) => SigClassification | null;
  /** Returns the model's positive scores by SIG id. A score is linear in `weights`. */
  getScores: (change: Change, weights: SigWeights['signals']) => Map<string, number>;
}

/** Creates a classifier that uses file ownership and, if `infer` is true, a model trained on `changes`. */
export function createSigClassifier(
  changes: Change[],
  input: FacetInput,
  { sigs, explicit, infer, getDisplayName, isVisible }: SigClassifierOptions,
): SigClassifier {
  const weighFiles = createFileWeigher(changes, input, sigs);
  const scoreOwnership = createOwnershipScorer();
  const selectVisibleOwners = (ownerShares: OwnershipShare[]): OwnershipShare[] =>
    selectMainOwners(ownerShares).filter(({ sig }) => isVisible(sig));
  const ownersOnly: SigClassifier = {
    classify: (change) => classifyByOwners(selectVisibleOwners(scoreOwnership(weighFiles(change)))),
    getScores: () => new Map(),
  };
  if (!infer) return ownersOnly;

  const sigIndexes = new Map(sigs.ids.map((sig, index) => [sig, index]));
  const getSigIndex = (sig: string): number => sigIndexes.get(sig) ?? 0;
  const { extract, vocabulary } = createFeatureExtractor(sigs.ids);
  const createLabels = (change: Change): LabelledFiles => {
    const weightedFiles = weighFiles(change);
    const owners = scoreOwnership(weightedFiles);
    const ownerShares = { keys: owners.map(({ sig }) => getSigIndex(sig)), values: owners.map(({ share }) => share) };
    const stated = explicit.get(change)?.ids.map(getSigIndex) ?? [];
    return { change, weightedFiles, stated, ownerShares, owners: selectVisibleOwners(owners) };
  };
  const createSample = ({ change, weightedFiles, stated, ownerShares, owners }: LabelledFiles): OwnedSample => ({
    features: extract(change, weightedFiles),
    stated,
    ownerShares,
    owners,
  });
  // Exclude backports, which would duplicate their originals' samples.
  const originals = changes.filter((change) => change.originals.length === 0);
  const stride = Math.min(MAX_STRIDE, Math.ceil(originals.length / TARGET_SAMPLE_COUNT));
  const sampledChanges = originals.filter((change, index) => index % stride === 0 || explicit.has(change));
  const labels = sampledChanges.map(createLabels);
  const { hasEnoughStated, hasEnoughOwned } = checkLabelCoverage(labels, stride);
  if (!hasEnoughStated && !hasEnoughOwned) return ownersOnly;
  const samples = new Map(labels.map((labelled) => [labelled.change, createSample(labelled)]));
  const model = trainSigModel([...samples.values()], vocabulary, stride);

  const getSample = (change: Change): OwnedSample => samples.get(change) ?? createSample(createLabels(change));

  const getScores: SigClassifier['getScores'] = (change, weights) => {
    const scores = new Map<string, number>();
    model?.scoreSigs(getSample(change), weights, (sig, score) => scores.set(sigs.ids[sig] ?? '', score));
    return scores;
  };

  const classify: SigClassifier['classify'] = (change, { signals, runnerUpRatio }) => {
    const sample = getSample(change);
    const { owners } = sample;
    if (!model || (owners.length > 0 && samples.size < MIN_SAMPLES_TO_OVERRIDE_OWNERS)) return classifyByOwners(owners);

    const ranking: { sig: number; score: number }[] = [];
    model.scoreSigs(sample, signals, (sig, score) => {
      if (score < MIN_SCORE || score <= (ranking[1]?.score ?? 0)) return;
      ranking.splice(score > (ranking[0]?.score ?? 0) ? 0 : 1, 0, { sig, score });
    });
    const threshold = runnerUpRatio * (ranking[0]?.score ?? 0);
    const predicted = ranking
      .slice(0, 2)
      .filter(({ score }) => score >= threshold)
      .flatMap(({ sig }) => sigs.ids[sig] ?? []);
    if (predicted.length === 0) return classifyByOwners(owners);
    const decisive = owners.filter(({ share }) => share >= DECISIVE_OWNER_SHARE).map(({ sig }) => sig);
    const ids = [...new Set([...decisive, ...predicted])].slice(0, Math.max(2, decisive.length)).filter(isVisible);

    const selectedOwners = owners.filter(({ sig }) => ids.includes(sig));
    if (selectedOwners.length === ids.length) return classifyByOwners(selectedOwners);
    const reasons = ids.map((sig) => {
      const ownerShare = selectedOwners.find((owner) => owner.sig === sig);
      if (ownerShare) return ownerShare.reason;
      const explanation = model.explainSig(sample, signals, getSigIndex(sig));
      return explanation
        ? `${REASON_FORMATTERS[explanation.group](vocabulary[explanation.group][explanation.feature] ?? '')} belong to ${getDisplayName(sig)}`
        : `it names ${getDisplayName(sig)}`;
    });
    return { ids, source: 'inferred', reason: reasons.join('; ') };
  };
  return { classify, getScores };
}
