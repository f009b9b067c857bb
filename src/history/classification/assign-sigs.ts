import type { Change } from '../../model/change.ts';
import { createPathMatcher } from '../../model/path-matcher.ts';
import type { FacetValue } from '../../model/project.ts';
import { compareText } from '../releases/versions.ts';
import { formatDisplayName } from './display-name.ts';
import type { FacetInput, FacetConfig, SigClassification } from './classification.ts';
import { classifyWithInheritance } from './inheritance.ts';
import { createSigClassifier, type SigClassifier } from './sig-model/sig-classifier.ts';
import { DEFAULT_WEIGHTS, type SigWeights } from './sig-model/weights.ts';
import { memoize } from './memoize.ts';
import { buildSigNameIndex, getStatedSigs } from './sig-names.ts';
import { toId } from './name-index.ts';

function createPathRuleClassifier(config: FacetConfig): (paths: string[]) => SigClassification | null {
  const rules = Object.entries(config.sigs).flatMap(([id, { paths }]) =>
    (toId(id) === '' ? [] : paths).map((pattern) => ({
      sig: toId(id),
      pattern,
      matches: createPathMatcher([pattern]),
    })),
  );
  if (rules.length === 0) return () => null;
  const getMatchingRules = memoize((path: string) => rules.filter(({ matches }) => matches(path)));
  return (paths) => {
    const matching = [...new Set(paths.flatMap(getMatchingRules))];
    if (matching.length === 0) return null;
    const patterns = [...new Set(matching.map(({ pattern }) => pattern))].join(', ');
    const ids = [...new Set(matching.map(({ sig }) => sig))];
    return { ids, source: 'owners', reason: `it changes ${patterns}, which the configuration assigns` };
  };
}

const compareByName = (a: FacetValue, b: FacetValue): number =>
  compareText(a.name.toLowerCase(), b.name.toLowerCase()) || compareText(a.id, b.id);

const getSigSettings = (config: FacetConfig): Map<string, FacetConfig['sigs'][string]> =>
  new Map(Object.entries(config.sigs).map(([id, setting]) => [toId(id), setting]));

export interface SigResolver {
  /** Classifies `subset`. A change inherits only from parents in `subset`. */
  resolveSigs: (subset: Change[], weights: SigWeights) => Map<Change, SigClassification | null>;
  /** Null if the project has no SIGs. */
  classifier: SigClassifier | null;
  getDisplayName: (id: string) => string;
  resolveIds: (names: string[]) => string[];
  isVisible: (id: string) => boolean;
  isExplicit: (change: Change) => boolean;
}

/** Trains on `changes`, whose `sigs` must hold the stated values. Training does not depend on the weights. */
export function createSigResolver(changes: Change[], input: FacetInput, config: FacetConfig): SigResolver {
  const sigs = buildSigNameIndex(changes, input, config);
  const settings = getSigSettings(config);
  const getDisplayName = memoize((id: string) => settings.get(id)?.name ?? formatDisplayName(id));
  const isVisible = (id: string): boolean => !settings.get(id)?.hidden;
  const classifyByPathRules = createPathRuleClassifier(config);

  const explicit = new Map<Change, SigClassification>();
  const mentionOnly = new Set<Change>();
  for (const change of changes) {
    const { names, mentioned } = getStatedSigs(change, input);
    const ids = sigs.resolveIds(names);
    const isFromMap = input.sigOrigins?.get(change.id) === 'map';
    const pathRuleResult = isFromMap ? null : classifyByPathRules(input.paths.get(change.id) ?? []);
    if (pathRuleResult) explicit.set(change, pathRuleResult);
    else if (isFromMap || ids.length > 0) explicit.set(change, { ids, source: 'stated', reason: null });
    if (mentioned && !pathRuleResult && ids.length > 0) mentionOnly.add(change);
  }

  const { infer } = config;
  const classifier =
    sigs.ids.length > 0
      ? createSigClassifier(changes, input, { sigs, explicit, infer, getDisplayName, isVisible })
      : null;
  const resolveSigs: SigResolver['resolveSigs'] = (subset, weights) =>
    classifyWithInheritance(subset, {
      // Inherited SIGs take precedence over mentions, because a backport mentions its approvers.
      getExplicit: (change) => (mentionOnly.has(change) ? undefined : explicit.get(change)),
      getParentIds: (change) => [...change.originals, ...change.undoes],
      getFallback: (change) => explicit.get(change) ?? classifier?.classify(change, weights) ?? null,
    });
  return {
    resolveSigs,
    classifier,
    resolveIds: sigs.resolveIds,
    getDisplayName,
    isVisible,
    isExplicit: (change) => explicit.has(change),
  };
}

/** Assigns SIGs to `changes` in place, and returns the SIGs in use, sorted by name. */
export function assignSigs(changes: Change[], input: FacetInput, config: FacetConfig): FacetValue[] {
  const { resolveSigs, resolveIds, getDisplayName, isVisible } = createSigResolver(changes, input, config);
  const settings = getSigSettings(config);
  const usedIds = new Set<string>();
  for (const [change, classification] of resolveSigs(changes, DEFAULT_WEIGHTS)) {
    change.sigs = classification?.ids.filter(isVisible) ?? [];
    const visible = change.sigs.length > 0 ? classification : null;
    change.sigSource = visible?.source ?? null;
    change.sigReason = visible?.reason ?? null;
    for (const id of change.sigs) usedIds.add(id);
  }
  for (const note of input.notes ?? []) {
    if (!note.sigs) continue;
    note.sigs = resolveIds(note.sigs).filter(isVisible);
    for (const id of note.sigs) usedIds.add(id);
  }
  return [...usedIds]
    .map((id) => ({ id, name: getDisplayName(id), description: settings.get(id)?.description ?? null }))
    .sort(compareByName);
}
