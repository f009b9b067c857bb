/** Where a checked text comes from. */
export interface TextOrigin {
  /** A path, `commit 1a2b3c4` or `pull request description`. */
  name: string;
  /** True if `name` is a path from the repository's root, to which an annotation can be attached. */
  isTracked: boolean;
}

export interface Location extends TextOrigin {
  /** 1-based. */
  line: number;
}

export interface Problem extends Location {
  message: string;
  /** One sentence in the imperative. */
  fix: string;
}

/** A stated name that must be among the project's known names. */
export interface NameUse extends Location {
  facet: 'kind' | 'sig' | 'package' | 'fragmentType';
  value: string;
}

export interface Findings {
  problems: Problem[];
  nameUses: NameUse[];
}
