import { escapeInline, escapeLineStart } from '../../markdown/escape-text.ts';
import type { Change } from '../../model/change.ts';
import type { Note } from '../../model/note.ts';

/** Creates a note that has the facets and flags of `change`. */
const createChangeNote = (change: Change, fields: Pick<Note, 'id' | 'text' | 'source'>): Note => ({
  ...fields,
  isTitle: false,
  changes: [change.id],
  kinds: change.kinds,
  area: null,
  sigs: change.sigs,
  authors: [],
  references: [],
  actionRequired: change.actionRequired,
  security: change.security,
  advisoryIds: change.cves.map(({ id }) => id),
});

/** Returns the notes of `owner`, as `carrier` announces them: `owner` itself, or a change that inherits its notes. */
export function getOwnNotes(owner: Change, carrier: Change = owner): Note[] {
  // A flag of the change that none of its notes has, such as one from a map, applies to all of them.
  const isStated = (flag: 'actionRequired' | 'security'): boolean => owner.notes.some((note) => note[flag]);
  return owner.notes.map((stored, noteIndex) => {
    const id = `note-${owner.id}-${noteIndex + 1}`;
    const note = createChangeNote(carrier, { id, text: stored.text ?? owner.note ?? '', source: stored.source });
    if (stored.kinds?.length) note.kinds = stored.kinds;
    note.area = stored.area ?? null;
    // The parser removed the scope together with the type. A changelog's wording keeps its own.
    if (note.area !== null && ['message', 'github'].includes(note.source))
      note.text = `**${escapeInline(note.area, 'markdown')}:** ${note.text}`;
    for (const flag of ['actionRequired', 'security'] as const) if (isStated(flag)) note[flag] &&= !!stored[flag];
    if (!note.security) note.advisoryIds = [];
    return note;
  });
}

const escapeTitle = (title: string): string => escapeLineStart(escapeInline(title, 'markdown'), 'markdown');

export const getTitleNoteId = (changeId: string): string => `note-${changeId}-title`;

/** Returns the title of `owner` as a note of `carrier`. */
export const getTitleNote = (owner: Change, carrier: Change = owner): Note => ({
  ...createChangeNote(carrier, { id: getTitleNoteId(owner.id), text: escapeTitle(owner.title), source: 'message' }),
  isTitle: true,
});
