import type { Documentation, NoteStatus, ChangeBody } from '../../model/change.ts';

/** The pull request metadata in a commit message. */
export interface Header {
  /** `merge`: a merge commit by a forge or bors. `squash`: the subject ends in `(#123)`. `trailer`: `PR-URL:`. */
  style: 'merge' | 'squash' | 'trailer';
  pr: number;
  /** Other PRs that the same commit merges, as with bors' `Merge #1 #2`. */
  alsoMerged: number[];
  /** The owner of the merged branch: the author for a fork, otherwise the project's owner. */
  branchOwner: string | null;
  branch: string | null;
}

/** Unresolved references to other changes. `linkChanges` resolves them. */
export interface Targets {
  prs: number[];
  /** Hashes or their prefixes, in lower case. */
  commits: string[];
  /** A truncated title keeps its trailing `…`. */
  titles: string[];
}

/** One of the notes of a message, with what its prefix, type or footer states. */
export interface MessageNote {
  text: string;
  kinds: string[];
  /** The scope of a conventional commit, as written. */
  area: string | null;
  actionRequired: boolean;
  security: boolean;
}

/** A parsed message. No field contains e-mail addresses or control characters. */
export interface Message extends ChangeBody {
  /** Plain text. Empty if the message has no title. */
  title: string;
  note: string | null;
  noteStatus: NoteStatus;
  /** The notes that `note` joins. Empty if it is one note without a type or prefix. */
  notes: MessageNote[];
  /** True if no note is written out, so that `note` comes from commit subjects and footers. */
  isNoteImplicit: boolean;
  actionRequired: boolean;
  security: boolean;
  /** The ids of the fixed CVEs, in upper case. */
  cves: string[];
  documentation: Documentation[];
  /** From commands and labels, in lower case, without `sig/`. Spelling variants are not yet normalized. */
  sigs: string[];
  /** From mentions such as `@org/sig-node-pr-reviews`, here `node`. */
  mentionedSigs: string[];
  kinds: string[];
  areas: string[];
  milestone: string | null;
  batch: number[];
  fixes: string[];
  mentions: string[];
  picks: Targets;
  reverts: Targets;
}

export interface MessageContext {
  /** `owner/name`, used to shorten URLs of the project's own issues to `#123`. */
  repository: string | null;
  /** True on a forge such as GitLab, where `(#12)` in a subject names an issue. */
  hasSeparateIssueNumbers?: boolean;
}
