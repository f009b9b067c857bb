/** A sparse vector. If `values` is omitted, each value is 1. */
export interface SparseVector {
  keys: number[];
  values?: number[];
}

const EMPTY_VECTOR = { keys: [], values: [] };

/** Sums positive values by small integer key. Clearing takes time proportional to the number of keys added. */
export class SparseAccumulator {
  private readonly keys: number[] = [];
  private count = 0;
  private sums = new Float64Array(64);

  add(key: number, value: number): void {
    if (value === 0) return;
    if (key >= this.sums.length) {
      const larger = new Float64Array(2 * key);
      larger.set(this.sums);
      this.sums = larger;
    }
    const sum = this.sums[key] ?? 0;
    if (sum === 0) this.keys[this.count++] = key;
    this.sums[key] = sum + value;
  }

  addAll({ keys, values }: SparseVector, factor = 1): void {
    for (let index = 0; index < keys.length; index++) this.add(keys[index] ?? 0, factor * (values?.[index] ?? 1));
  }

  /** Calls `visit` for each sum, and clears the accumulator. */
  drain(visit: (key: number, sum: number) => void): void {
    for (let index = 0; index < this.count; index++) {
      const key = this.keys[index] ?? 0;
      visit(key, this.sums[key] ?? 0);
      this.sums[key] = 0;
    }
    this.count = 0;
  }

  /** Returns the sums, and clears the accumulator. */
  takeVector(): Required<SparseVector> {
    if (this.count === 0) return EMPTY_VECTOR;
    const keys = this.keys.slice(0, this.count);
    const values = keys.map((key) => this.sums[key] ?? 0);
    for (const key of keys) this.sums[key] = 0;
    this.count = 0;
    return { keys, values };
  }
}
