import type { ChangelogEntry } from '../changelog/types.ts';

export type FragmentFormatName = 'changesets' | 'towncrier' | 'reno' | 'changie' | 'go-changelog';

export interface FragmentFile {
  path: string;
  format: FragmentFormatName;
}

export interface PackageBump {
  name: string;
  bump: 'major' | 'minor' | 'patch' | 'none';
}

export interface FragmentProblem {
  /** 1-based. */
  line: number;
  message: string;
}

/** A valid fragment without entries states that its change needs no note. */
export type ParsedFragment =
  { entries: ChangelogEntry[]; packages: PackageBump[]; problem?: never } | { problem: FragmentProblem };

export interface FragmentFormat {
  matchesPath: (path: string) => boolean;
  parse: (path: string, text: string) => ParsedFragment;
}
