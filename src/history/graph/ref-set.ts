/** A bit set of published refs. Operations return an operand where possible, so that equal sets share identity. */
export interface RefSet {
  readonly bits: bigint;
}

export const NO_REFS: RefSet = { bits: 0n };

/** Returns the set of refs from `start` (inclusive) to `end` (exclusive). */
export const createRefRange = (start: number, end = start + 1): RefSet => ({
  bits: ((1n << BigInt(end - start)) - 1n) << BigInt(start),
});

export function union(a: RefSet, b: RefSet): RefSet {
  if (a === b || b === NO_REFS) return a;
  const bits = a.bits | b.bits;
  if (bits === b.bits) return b;
  return bits === a.bits ? a : { bits };
}

export const difference = (a: RefSet, b: RefSet): RefSet => (intersects(a, b) ? { bits: a.bits & ~b.bits } : a);

export const intersection = (a: RefSet, b: RefSet): RefSet => ({ bits: a.bits & b.bits });

export const intersects = (a: RefSet, b: RefSet): boolean => (a.bits & b.bits) !== 0n;

export const isSubset = (subset: RefSet, superset: RefSet): boolean => (subset.bits & superset.bits) === subset.bits;

/** Returns the contiguous ranges of `set` in ascending order. `end` is exclusive. */
export function getRefRanges(set: RefSet): { start: number; end: number }[] {
  const digits = set.bits.toString(2);
  return [...digits.matchAll(/1+/g)]
    .map(({ 0: run, index }) => ({ start: digits.length - index - run.length, end: digits.length - index }))
    .reverse();
}
