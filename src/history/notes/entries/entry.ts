import type { Change } from '../../../model/change.ts';
import { formatAuthor } from '../../../model/format.ts';
import type { Note } from '../../../model/note.ts';

/** The fields of a note that a list shows. */
export type ListedNote = Omit<Note, 'changes' | 'source' | 'advisoryIds'>;

/** One item of a release, an upgrade or a feed: a note with none, one or several changes. */
export interface Entry<C = Change> {
  note: ListedNote;
  changes: C[];
  /** Plain text. It replaces the note if `note.isTitle`, and otherwise follows a note that is only a placeholder. */
  title: string | null;
  /** False for a change that no announced note names. Lists collapse these entries. */
  isAnnounced: boolean;
}

const MAX_PLACEHOLDER_LENGTH = 60;
const PLACEHOLDER_PATTERN =
  /^(?:actions? required|breaking changes?|release notes?|todo|tbd|tba|wip|fixme|yes|see (?:the )?(?:above|below|title|description)|\P{L})*$/iu;

/** Whether `text` has only markers and placeholders, as `[action required] TODO` does. */
export const isPlaceholderText = (text: string): boolean =>
  text.length <= MAX_PLACEHOLDER_LENGTH && PLACEHOLDER_PATTERN.test(text);

/** `titleOwners` are the changes whose titles describe the note. */
export function createEntry<C extends Pick<Change, 'title'>>(
  note: ListedNote,
  changes: C[],
  { isAnnounced = true, titleOwners = changes }: { isAnnounced?: boolean; titleOwners?: C[] } = {},
): Entry<C> {
  const needsTitle = note.isTitle || (titleOwners.length > 0 && isPlaceholderText(note.text));
  const title = needsTitle ? [...new Set(titleOwners.map((owner) => owner.title))].join('; ') || 'Untitled' : null;
  return { note, changes, title, isAnnounced };
}

/** Returns a note with the facets and flags of `change` and no text, for an entry that shows its title. */
export const createTitlePlaceholder = (
  change: Pick<Change, 'kinds' | 'sigs' | 'security' | 'actionRequired'>,
): ListedNote => ({
  id: '',
  text: '',
  isTitle: true,
  kinds: change.kinds,
  area: null,
  sigs: change.sigs,
  authors: [],
  references: [],
  actionRequired: change.actionRequired,
  security: change.security,
});

/** Joins the notes of one change, so that it has one entry. Returns undefined if `notes` is empty. */
export const joinNotes = (notes: ListedNote[]): ListedNote | undefined =>
  notes[0] && notes.length > 1
    ? { ...notes[0], area: null, text: [...new Set(notes.map(({ text }) => text))].join('\n\n') }
    : notes[0];

/** Returns the scope of `note`, unless its text starts with it. */
export function getUnstatedScope({ area, text }: ListedNote): string | null {
  if (area === null) return null;
  const normalize = (value: string): string => value.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  return normalize(text.slice(0, area.length + 40)).includes(normalize(area)) ? null : area;
}

const SOURCE_FIELDS = { sigs: 'sigSource', kinds: 'kindSource' } as const;

/** Returns the change from which the note has `facet`, if that value is inferred and no other change states it. */
export function findInferredChange<C extends Pick<Change, 'sigs' | 'kinds' | 'sigSource' | 'kindSource'>>(
  { note, changes }: Pick<Entry<C>, 'note' | 'changes'>,
  facet: keyof typeof SOURCE_FIELDS,
): C | undefined {
  const sources = changes.filter((change) => change[facet].some((id) => note[facet].includes(id)));
  return sources.every((change) => change[SOURCE_FIELDS[facet]] === 'inferred') ? sources[0] : undefined;
}

/** Returns the credits of the note, or else the authors and co-authors of its changes, as `@login` or a name. */
export function getEntryAuthors({
  note,
  changes,
}: Entry<Pick<Change, 'author' | 'authorIsLogin' | 'coAuthors'>>): string[] {
  if (note.authors.length > 0) return note.authors;
  const authors = new Set<string | null>();
  for (const change of changes) for (const person of [change, ...change.coAuthors]) authors.add(formatAuthor(person));
  return [...authors].filter((author) => author !== null);
}
