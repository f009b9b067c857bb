import type { NoteSource } from '../../model/note.ts';
import { isStrongerOrigin, type Origin } from '../../sources/source-record.ts';
import { createChangeNotes } from './apply-message.ts';
import type { Draft } from './draft.ts';

/** A note from a fragment or a section. Its text is already cleaned. */
export interface StatedNote {
  text: string;
  kinds: string[];
  area: string | null;
  sigs: string[];
  actionRequired: boolean;
  security: boolean;
  advisoryIds: string[];
}

/** Whether a map or release-notes JSON states the note of the change, which may be NONE. */
export const hasEditedNote = ({ change, noteSuppressed }: Draft): boolean =>
  noteSuppressed || change.notes.some(({ source }) => source === 'map' || source === 'notes-json');

/** Replaces the notes of a change. */
export function setNotes({ change }: Draft, notes: StatedNote[], source: NoteSource): void {
  change.note = notes.map(({ text }) => text).join('\n\n');
  change.noteStatus = 'note';
  change.notes = createChangeNotes(notes, source);
}

/** Gives a change the SIGs, kinds, flags and CVEs that its `notes` state, unless a stronger origin states them. */
export function applyNoteFields(draft: Draft, notes: StatedNote[], origin: Origin): void {
  const { change } = draft;
  const [sigs, kinds] = [notes.flatMap((note) => note.sigs), notes.flatMap((note) => note.kinds)];
  if (sigs.length > 0 && isStrongerOrigin(origin, draft.sigOrigin))
    [change.sigs, draft.sigOrigin] = [[...new Set(sigs)], origin];
  if (kinds.length > 0 && isStrongerOrigin(origin, draft.kindOrigin))
    [change.kinds, draft.kindOrigin] = [[...new Set(kinds)], origin];
  if (hasEditedNote(draft)) return;
  if (isStrongerOrigin(origin, draft.urgencyOrigin))
    change.actionRequired ||= notes.some((note) => note.actionRequired);
  change.security ||= notes.some((note) => note.security);
  addCves(
    draft,
    notes.flatMap(({ advisoryIds }) => advisoryIds),
  );
}

/** Adds the CVE ids among `advisoryIds` to a change. */
export function addCves({ change }: Draft, advisoryIds: string[]): void {
  const newIds = new Set(advisoryIds).difference(new Set(change.cves.map(({ id }) => id)));
  for (const id of newIds) if (id.startsWith('CVE-')) change.cves.push({ id });
}
