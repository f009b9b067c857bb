/** A seeded pseudorandom number generator, fast enough for tens of millions of samples. */
export class SeededRandom {
  private state: number;

  constructor(seed = 1) {
    this.state = Math.imul(seed, 0x2545f491);
  }

  /** Returns a float in (0, 1), using xorshift32. */
  nextFloat(): number {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return (this.state >>> 0) / 2 ** 32;
  }

  nextBoolean(probability: number): boolean {
    return this.nextFloat() < probability;
  }

  nextInt(limit: number): number {
    return Math.floor(this.nextFloat() * limit);
  }

  /** Returns an integer in [0, `limit`), skewed towards 0. */
  nextSkewedInt(limit: number): number {
    return Math.floor(this.nextFloat() ** 3 * limit);
  }

  /** Returns a heavy-tailed integer of at least 1, centred on `median` and capped at 30 times it. */
  nextSize(median: number): number {
    const probability = this.nextFloat();
    return Math.max(1, Math.round(median * Math.min(30, Math.sqrt(probability / (1 - probability)))));
  }

  /** Returns a word rank from a Zipf-Mandelbrot distribution, so the vocabulary grows with the text length. */
  nextZipfRank(): number {
    return Math.floor(20 * (this.nextFloat() ** -1.6 - 1)) % 1e8;
  }
}
