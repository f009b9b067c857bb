/**
 * The terms of a SIG's score. `stated*` are votes of the distributions trained on stated SIGs only, which are sparse
 * but accurate. `broad*` are also trained on ownership and SIG names, which cover code without stated SIGs.
 */
export const SIGNALS = [
  'statedPaths',
  'statedWords',
  'statedAuthor',
  'broadPaths',
  'broadWords',
  'broadAuthor',
  'ownerShare',
  'sigName',
] as const;
export type Signal = (typeof SIGNALS)[number];

export interface SigWeights {
  signals: Record<Signal, number>;
  /** Minimum ratio of the second score to the best score for assigning a second SIG. */
  runnerUpRatio: number;
}

/** The sum of the signal weights. It fixes the scale of `MIN_SCORE`. */
export const TOTAL_WEIGHT = 13.2;
/** Minimum score for a prediction. */
export const MIN_SCORE = 2.5;

/** The output of scripts/bench/classification/cross-validate.ts. */
export const DEFAULT_WEIGHTS: SigWeights = {
  signals: {
    statedPaths: 2.21,
    statedWords: 2.19,
    statedAuthor: 1.86,
    broadPaths: 1.46,
    broadWords: 1.9,
    broadAuthor: 1.63,
    ownerShare: 0.44,
    sigName: 1.51,
  },
  runnerUpRatio: 0.5,
};
