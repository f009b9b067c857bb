import type { Change } from '../../model/change.ts';
import type { Note } from '../../model/note.ts';
import type { FoldedRelease } from '../releases/fold-release.ts';
import type { HistoryIndex } from '../history-index.ts';

/** Partitions the merges of a release. Each list is oldest first. */
export interface Audit {
  /** Neither the change nor its originals specify a note. */
  missing: Change[];
  /** Has its own note, inherits one from an original or a backport, or is named by a note of the release. */
  noted: Change[];
  /** The note is NONE or withheld, or the change is housekeeping. */
  needsNone: Change[];
  /** Changes reverted within the release, and their reverts. */
  reverted: Change[];
}

const needsNoNote = ({ noteStatus, doNotPublish, housekeeping }: Change): boolean =>
  noteStatus === 'none' || doNotPublish || housekeeping;

/** Classifies `changes` by note status. `folded` and `notes` must be computed from the same changes. */
export function auditChanges(
  index: HistoryIndex,
  changes: Change[],
  folded: Pick<FoldedRelease, 'reverted'>,
  notes: Note[] = [],
): Audit {
  const namedIds = new Set(notes.flatMap((note) => (note.isTitle ? [] : note.changes)));
  const reverted = new Set(folded.reverted);
  const audit: Audit = { missing: [], noted: [], needsNone: [], reverted: [] };
  for (const change of changes) {
    const originals = index.getChanges(change.originals);
    const isExempt = needsNoNote(change) || (originals.length > 0 && originals.every(needsNoNote));
    if (reverted.has(change)) audit.reverted.push(change);
    else if (change.noteFrom.length > 0 || [change.id, ...change.originals].some((id) => namedIds.has(id)))
      audit.noted.push(change);
    else audit[isExempt ? 'needsNone' : 'missing'].push(change);
  }
  return audit;
}
