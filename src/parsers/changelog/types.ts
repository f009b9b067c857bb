/** The references and credits of an entry. Each list is free of duplicates. */
export interface References {
  /** Numbers that the text marks as pull or merge requests: a `/pull/` URL, `:pr:`, `PR #1`, `!1`. */
  prs: number[];
  /** Numbers marked as issues or tickets. Generators link PRs as `/issues/N` too, so try these as PRs second. */
  issues: number[];
  /** Those of `issues` that are tickets of another tracker, for which the forge has no page. */
  tickets?: number[];
  /** Numbers of unknown type: `#1`, `GH-1`. */
  numbers: number[];
  /** Full or abbreviated hashes, in lower case. */
  commits: string[];
  /** A login starts with `@`; anything else is a name. */
  authors: string[];
  /** SIG names as written: `API Machinery`. */
  sigs: string[];
  /** CVE and GHSA ids that the entry names. */
  advisoryIds: string[];
}

/** One note of a changelog or of a fragment. */
export interface ChangelogEntry extends References {
  /** Markdown without credits. Untrusted: it is neither sanitised nor redacted. */
  text: string;
  /** 1-based number of the entry's first line. */
  line: number;
  /** A kind id such as `feature` or `bug`. */
  kind: string | null;
  /** The scope, area or package, from a heading or a prefix. A prefix stays in `text` too. */
  area: string | null;
  /** The entry is breaking, a removal or an urgent upgrade note. */
  actionRequired: boolean;
  security: boolean;
}

export interface ChangelogAdvisory {
  /** `CVE-2020-0001` or `GHSA-xxxx-xxxx-xxxx`. */
  id: string;
  /** One line of Markdown. */
  title: string | null;
  /** Markdown. */
  description: string | null;
  /** Capitalised: `High`. */
  rating: string | null;
  score: number | null;
  vector: string | null;
  /** The versions that the text lists as fixed, without `v`. The section's own version is not implied here. */
  fixedVersions: string[];
  origin: 'project' | 'dependency';
  line: number;
}

export interface ChangelogSection {
  /** As written: `v1.2.0`, `1.2`, `2.0.0rc1`, but `7.2-RC1` for `7.2 RC1`. Null for an unreleased section that names none. */
  version: string | null;
  /** The name before the version, which may be the project's own: `core` in `core@1.2.0` or `core 1.2.0`. */
  packageName: string | null;
  /** The text says that the version is not released. It may be stale, so a tag of that version overrules it. */
  unreleased: boolean;
  /** 1-based number of the heading's line. */
  line: number;
  /** The section's prose as untrusted Markdown, or an empty string. */
  introduction: string;
  /** The section has no entries, and its prose only refers to another document. */
  pointsElsewhere: boolean;
  entries: ChangelogEntry[];
  advisories: ChangelogAdvisory[];
}

export interface ChangelogFile {
  path: string;
  /** The directory of the package that the file describes, or an empty string for the repository's root. */
  packageDirectory: string;
}

export interface SourceLine {
  text: string;
  /** 1-based line number in the file. */
  number: number;
}

export interface ChangelogFormat {
  matches: (path: string, text: string) => boolean;
  /** Returns Markdown with inline links only. Each line keeps the number of its source line. */
  convertToMarkdown: (lines: SourceLine[]) => SourceLine[];
}
