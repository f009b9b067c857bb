export const ECOSYSTEMS = ['go', 'npm', 'cargo', 'python'] as const;
export type Ecosystem = (typeof ECOSYSTEMS)[number];

/** `version` is the requirement as written, or null for code in the same repository. */
export type Dependency = [name: string, version: string | null];

/** The dependencies of one package at one commit. An ecosystem is omitted if its dependencies are unknown. */
export type DependencySet = Partial<Record<Ecosystem, Dependency[]>>;

/** The dependencies of every release. */
export interface DependencyTable {
  /** Distinct sets. */
  sets: DependencySet[];
  /** Indexes into `sets`, by tag. Omits releases without a manifest. */
  setIndexes: Record<string, number>;
}

export interface DependencyChange {
  name: string;
  /** Null if the dependency was added. */
  from: string | null;
  /** Null if the dependency was removed. */
  to: string | null;
  ecosystem: Ecosystem;
  downgraded: boolean;
}
