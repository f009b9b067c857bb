import type { Config } from '../../config/schema.ts';
import type { Ownership } from '../../sources/git/ownership.ts';
import type { Origin } from '../../sources/source-record.ts';

/** The kinds and SIGs that a note states. */
export interface NoteFacets {
  kinds?: string[] | undefined;
  sigs?: string[];
}

/** Classification input that is not stored on the changes. Each map is keyed by change id. */
export interface FacetInput {
  mentionedSigs: Map<string, string[]>;
  paths: Map<string, string[]>;
  /** Their names are replaced with ids, in place. */
  notes?: NoteFacets[];
  ownership?: Ownership | undefined;
  /** The source of a change's stated SIGs. No entry means the commit message. */
  sigOrigins?: Map<string, Origin>;
  /** The source of a change's stated kinds. */
  kindOrigins?: Map<string, Origin>;
}

export type FacetConfig = Pick<Config, 'sigs' | 'kinds' | 'infer' | 'facet'>;

/** The ids assigned to a change, and their source. `reason` is null for stated ids. */
export interface Classification<Source extends string> {
  ids: string[];
  source: Source;
  reason: string | null;
}

export type SigClassification = Classification<'stated' | 'owners' | 'inferred'>;

export const isFreeTextOrigin = (origin: Origin | undefined): boolean =>
  origin === undefined || origin === 'git' || origin === 'dump';
