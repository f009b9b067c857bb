import { createTitlePlaceholder, type ListedNote } from '../../history/notes/entries/entry.ts';
import type { UpgradeNote } from '../../history/upgrade/upgrade-entries.ts';

/** `text` is sanitized Markdown, and `html` is its safe HTML. */
export interface ShardNote extends UpgradeNote {
  html: string;
}

/** A note without the fields that equal their defaults, which are the facets and flags of its change. */
export type PackedNote = Partial<ShardNote>;

/** The notes without a change, by tag. */
export type UnlinkedNotesFile = [tag: string, notes: PackedNote[]][];

type NoteDefaults = Pick<ListedNote, 'kinds' | 'sigs' | 'security' | 'actionRequired'>;

const UNLINKED_DEFAULTS: NoteDefaults = { kinds: [], sigs: [], security: false, actionRequired: false };

export const unpackNote = (packed: PackedNote, defaults = UNLINKED_DEFAULTS): ShardNote => ({
  ...createTitlePlaceholder(defaults),
  isTitle: false,
  series: '',
  html: '',
  ...packed,
});

export function packNote(note: ShardNote, defaults = UNLINKED_DEFAULTS): PackedNote {
  const fields = Object.entries(unpackNote({}, defaults)) as [keyof ShardNote, unknown][];
  return Object.fromEntries(
    fields.flatMap(([field, value]) =>
      JSON.stringify(note[field]) === JSON.stringify(value) ? [] : [[field, note[field]]],
    ),
  );
}
