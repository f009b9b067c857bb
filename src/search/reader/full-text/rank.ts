import { BLOCK_SIZE, FIELDS, type Field, type CorpusLayout } from '../../format.ts';
import type { Occurrences } from './find-term.ts';

export interface Match {
  documentId: number;
  /** Higher is better. `score` only breaks ties within a tier. */
  tier: number;
  score: number;
}

const FIELD_WEIGHTS: Record<Field, number> = { note: 1, title: 0.7, description: 0.3 };
const PREFIX_WEIGHT = 0.3;
const PHRASE_WEIGHT = 3;

/** Returns the first index in the ascending `list` whose element is at least `value`. */
function findLowerBound(list: ArrayLike<number>, value: number): number {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((list[middle] ?? 0) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Returns the longest run of consecutive query terms, and whether all terms occur in query order. */
export function measureProximity(positionsByTerm: number[][]): { longestRun: number; isInOrder: boolean } {
  let [runs, longestRun, lastPosition] = [new Map<number, number>(), 0, 0];
  for (const positions of positionsByTerm) {
    const previousRuns = runs;
    // The subwords of `RuntimeClass` share one position.
    runs = new Map(
      positions.map((index) => [index, 1 + Math.max(previousRuns.get(index - 1) ?? 0, previousRuns.get(index) ?? 0)]),
    );
    longestRun = Math.max(longestRun, ...runs.values());
    lastPosition = positions.find((index) => index >= lastPosition) ?? Infinity;
  }
  return { longestRun, isInOrder: lastPosition !== Infinity };
}

/** Maps corpus positions to documents and scores them. */
export class Ranker {
  /** The corpus position at which each field of each document starts, followed by the end position. */
  private readonly fieldOffsets: Uint32Array;

  constructor(layout: CorpusLayout) {
    const lengths = FIELDS.map((field) => layout[field]);
    this.fieldOffsets = new Uint32Array(layout.note.length * FIELDS.length + 1);
    for (let slot = 0, position = 0; slot < this.fieldOffsets.length - 1; slot++) {
      position += (lengths[slot % FIELDS.length]?.[Math.floor(slot / FIELDS.length)] ?? 0) * BLOCK_SIZE;
      this.fieldOffsets[slot + 1] = position;
    }
  }

  /**
   * Returns the documents that contain every term, best first. Tiers: all terms in the note, in note and title, or in
   * any field; within each, documents with a note first. The score favours phrases, whole words and short fields. Ties
   * are ordered newest first.
   */
  rank(occurrences: Occurrences[]): Match[] {
    const [rarest = []] = occurrences.map(({ positions }) => positions).sort((a, b) => a.length - b.length);
    const matches: Match[] = [];
    let end = 0;
    for (const position of rarest) {
      if (position < end) continue;
      const documentId = this.locatePosition(position).documentId;
      end = this.getFieldOffset(documentId + 1, 0);
      const match = this.scoreDocument(documentId, occurrences);
      if (match) matches.push(match);
    }
    return matches.reverse().sort((a, b) => b.tier - a.tier || b.score - a.score);
  }

  get documentCount(): number {
    return (this.fieldOffsets.length - 1) / FIELDS.length;
  }

  locatePosition(position: number): { documentId: number; fieldIndex: number } {
    const slot = findLowerBound(this.fieldOffsets, position + 1) - 1;
    return { documentId: Math.floor(slot / FIELDS.length), fieldIndex: slot % FIELDS.length };
  }

  /** Returns the zero-based indexes of the matched terms in `field`. */
  getMatchedTermIndexes(documentId: number, field: Field, occurrences: Occurrences[]): number[] {
    const fieldIndex = FIELDS.indexOf(field);
    const start = this.getFieldOffset(documentId, fieldIndex);
    return occurrences.flatMap(({ positions }) =>
      this.slicePositions(positions, documentId, fieldIndex, fieldIndex + 1).map((index) => index - start),
    );
  }

  private getFieldOffset(documentId: number, fieldIndex: number): number {
    return this.fieldOffsets[documentId * FIELDS.length + fieldIndex] ?? Infinity;
  }

  private slicePositions(positions: number[], documentId: number, startField: number, endField: number): number[] {
    return positions.slice(
      findLowerBound(positions, this.getFieldOffset(documentId, startField)),
      findLowerBound(positions, this.getFieldOffset(documentId, endField)),
    );
  }

  private scoreDocument(documentId: number, occurrences: Occurrences[]): Match | null {
    // Index of the last field that is required to match all terms.
    let lastRequiredField = 0;
    let score = 0;
    for (const { positions, wholeWordPositions: whole } of occurrences) {
      let index = findLowerBound(positions, this.getFieldOffset(documentId, 0));
      let firstMatchedField = -1;
      for (let fieldIndex = 0; fieldIndex < FIELDS.length; fieldIndex++) {
        let strength = 0;
        for (
          const end = this.getFieldOffset(documentId, fieldIndex + 1);
          (positions[index] ?? Infinity) < end;
          index++
        ) {
          strength = Math.max(strength, (whole?.has(positions[index] ?? 0) ?? true) ? 1 : PREFIX_WEIGHT);
        }
        if (strength > 0 && firstMatchedField < 0) firstMatchedField = fieldIndex;
        score += (strength * FIELD_WEIGHTS[FIELDS[fieldIndex] ?? 'description']) / occurrences.length;
      }
      if (firstMatchedField < 0) return null;
      lastRequiredField = Math.max(lastRequiredField, firstMatchedField);
    }
    if (occurrences.length > 1) {
      const { longestRun, isInOrder } = measureProximity(
        occurrences.map(({ positions }) => this.slicePositions(positions, documentId, 0, lastRequiredField + 1)),
      );
      score += (PHRASE_WEIGHT * longestRun) / occurrences.length + Number(isInOrder);
    }
    const blockCount =
      (this.getFieldOffset(documentId, lastRequiredField + 1) - this.getFieldOffset(documentId, 0)) / BLOCK_SIZE;
    const hasNote = this.getFieldOffset(documentId, 1) > this.getFieldOffset(documentId, 0);
    return {
      documentId,
      tier: 2 * (FIELDS.length - 1 - lastRequiredField) + Number(hasNote),
      score: score + 2 / (1 + blockCount),
    };
  }
}
