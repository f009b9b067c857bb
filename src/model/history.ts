import type { Advisory } from './advisory.ts';
import type { Section } from './note.ts';
import type { Change, ChangeBody } from './change.ts';
import type { DependencyTable } from './dependency.ts';
import type { Project } from './project.ts';
import type { Release } from './release.ts';

/** What every writer and page works from. */
export interface History {
  project: Project;
  /** By series, then by version, lowest first. */
  releases: Release[];
  /** Oldest first. */
  changes: Change[];
  /** The changelogs' sections about work that has no tag yet, merged. */
  unreleasedSection: Section | null;
  /** The project's own vulnerabilities, then those of dependencies. Each group is newest first. */
  advisories: Advisory[];
  /** Absent if no source is a repository. */
  dependencies?: DependencyTable | undefined;
}

export interface HistoryWithBodies extends History {
  /** By change id. */
  bodies: Map<string, ChangeBody>;
  /** The id of the change in `changes` that each published commit belongs to, by full hash. */
  changeIdsByCommit: Map<string, string>;
}
