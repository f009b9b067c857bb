import type { PackageBump } from '../../parsers/fragments/types.ts';

/** In descending significance, so that the index of a level is that of its version component. */
export const BUMP_LEVELS = ['major', 'minor', 'patch'] as const;
export type BumpLevel = (typeof BUMP_LEVELS)[number];

/** A change or a changelog entry that the next release would announce. */
export interface BumpEvidence {
  /** Names it in the reason: `#12 "Read TOML"`. */
  label: string;
  isBreaking: boolean;
  kinds: string[];
  /** What its fragments state for the package. */
  statedBumps: PackageBump['bump'][];
}

export interface Bump {
  level: BumpLevel;
  reason: string;
}

const FEATURE_KINDS = new Set(['feature', 'enhancement', 'improvement']);

function getBump({ label, isBreaking, kinds, statedBumps }: BumpEvidence, isBeforeStable: boolean): Bump | null {
  const statedLevel = BUMP_LEVELS.find((level) => statedBumps.includes(level));
  if (statedLevel) return { level: statedLevel, reason: `the fragment of ${label} states a ${statedLevel} bump` };
  if (statedBumps.length > 0) return null;
  if (isBreaking || kinds.includes('breaking-change')) {
    const reason = `${label} is a breaking change`;
    return isBeforeStable ? { level: 'minor', reason: `${reason} before 1.0` } : { level: 'major', reason };
  }
  return kinds.some((kind) => FEATURE_KINDS.has(kind)) ? { level: 'minor', reason: `${label} is a feature` } : null;
}

/** Returns the highest bump that any of `evidence` calls for. */
export function selectBump(evidence: BumpEvidence[], isBeforeStable: boolean): Bump {
  const bumps = Map.groupBy(
    evidence.flatMap((item) => getBump(item, isBeforeStable) ?? []),
    ({ level }) => level,
  );
  const [highest] = BUMP_LEVELS.flatMap((level) => bumps.get(level) ?? []);
  return highest ?? { level: 'patch', reason: 'no change is stated to be breaking or a feature' };
}
