import type { ChangelogEntry, ChangelogFile, ChangelogSection } from '../../parsers/changelog/types.ts';
import type { PackageBump } from '../../parsers/fragments/types.ts';

/** A changelog section with the file that has it. */
export interface FileSection extends ChangelogSection, ChangelogFile {
  /** False if the section is from a release branch or a tag. */
  isOnTrunk: boolean;
}

/** A note fragment in its last wording. Empty `entries` state that the change needs no note. */
export interface Fragment {
  /** The change that added the file. */
  changeId: string;
  entries: ChangelogEntry[];
  packages: PackageBump[];
}

/** The notes that a repository stores in files. All text is untrusted, and neither sanitised nor redacted. */
export interface NoteFiles {
  /** Those of the default branch first, with the least nested file first. */
  sections: FileSection[];
  fragments: Fragment[];
  /** The text that a change added to a changelog together with code, by change id. */
  addedTexts: Map<string, string>;
}

export const createEmptyNoteFiles = (): NoteFiles => ({ sections: [], fragments: [], addedTexts: new Map() });
