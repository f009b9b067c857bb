import type { Field } from '../format.ts';
import type { Match } from './full-text/rank.ts';

/** A search result and its highlight data. */
export interface Hit {
  documentId: number;
  /** Returns the zero-based indexes of the terms to highlight in `field`. */
  terms?: (field: Field) => number[];
  /** The identifier to highlight. */
  literal?: string;
  /** The terms to highlight in the note and title. */
  words?: string[];
  /** The query's words that a partial match lacks, as typed. */
  missingWords?: string[];
}

export type RankedHit = Hit & Match;

export const toHits = (documentIds: number[], literal?: string | null): Hit[] =>
  documentIds.map((documentId) => (literal ? { documentId, literal } : { documentId }));
