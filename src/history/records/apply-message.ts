import type { Message, MessageNote } from '../../parsers/message/message.ts';
import type { ParsedNote } from '../../parsers/message/notes/note.ts';
import { mergeTargets } from '../../parsers/message/references/statements.ts';
import type { ChangeNote, NoteSource } from '../../model/note.ts';
import { getNoteSource, type Origin } from '../../sources/source-record.ts';
import type { Draft } from './draft.ts';

/** A single note stores only its area, and takes the other fields from its change. */
export const createChangeNotes = (notes: MessageNote[], source: NoteSource): ChangeNote[] =>
  notes.length === 0
    ? [{ source }]
    : notes.map(({ text, kinds, area, actionRequired, security }) => {
        const fields = notes.length > 1 ? { text, kinds, actionRequired, security } : {};
        return { source, ...fields, ...(area !== null && { area }) };
      });

/**
 * Applies `parsedNote` to `draft`. Status `missing` keeps the current note; a different note resets `actionRequired`.
 */
export function applyNote(draft: Draft, parsedNote: ParsedNote, source: NoteSource): void {
  const { change } = draft;
  if (parsedNote.noteStatus !== 'missing') {
    if (parsedNote.note !== change.note) change.actionRequired = false;
    change.note = parsedNote.note;
    change.noteStatus = parsedNote.noteStatus;
    change.notes = parsedNote.note === null ? [] : createChangeNotes(parsedNote.notes, source);
  }
  if (parsedNote.note !== null) draft.noteVariants.push(parsedNote.note);
  if (parsedNote.notes.length > 1) for (const { text } of parsedNote.notes) draft.noteVariants.push(text);
  if (change.kinds.length === 0) change.kinds = [...new Set(parsedNote.notes.flatMap(({ kinds }) => kinds))];
  change.actionRequired ||= parsedNote.actionRequired;
  change.security ||= parsedNote.security;
  for (const id of parsedNote.cves) if (!change.cves.some((cve) => cve.id === id)) change.cves.push({ id });
}

/** Merges the fields of `message` into `draft`, overriding existing values. */
export function applyMessage(draft: Draft, message: Message, origin: Origin): void {
  const { change } = draft;
  change.title = message.title || change.title;
  change.milestone = message.milestone ?? change.milestone;
  // A pull request's title does not replace the footers and separate notes that its commits state.
  const isTitleOnly = message.isNoteImplicit && !message.note?.includes('\n');
  const keepsNotes = isTitleOnly && !!change.note && (change.actionRequired || change.notes.length > 1);
  applyNote(draft, keepsNotes ? { ...message, noteStatus: 'missing' } : message, getNoteSource(origin));
  for (const field of ['sigs', 'kinds', 'areas', 'mentions'] as const) {
    if (message[field].length > 0) change[field] = message[field];
  }
  change.fixes = [...new Set([...change.fixes, ...message.fixes])];
  if (message.batch.length > 0) change.batch = message.batch;
  if (message.documentation.length > 0) change.documentation = message.documentation;
  if (message.mentionedSigs.length > 0) draft.mentionedSigs = message.mentionedSigs;
  const { description, unattributed, shortened } = message;
  if (description || unattributed) draft.prose = { description, unattributed, shortened };
  draft.picks = mergeTargets([draft.picks, message.picks]);
  draft.reverts = mergeTargets([draft.reverts, message.reverts]);
}
