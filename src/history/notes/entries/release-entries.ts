import type { Change } from '../../../model/change.ts';
import type { Note } from '../../../model/note.ts';
import type { Release } from '../../../model/release.ts';
import type { HistoryIndex } from '../../history-index.ts';
import type { Announcement } from '../announcement.ts';
import { getOwnNotes, getTitleNoteId } from '../change-notes.ts';
import { createEntry, createTitlePlaceholder, joinNotes, type Entry } from './entry.ts';

export interface NoteEntry extends Entry {
  /** The earlier final releases that contain all of its changes, newest first. */
  shippedIn: Release[];
}

const getOriginalsOrSelf = (index: HistoryIndex, change: Change): Change[] => {
  const originals = index.getChanges(change.originals);
  return originals.length > 0 ? originals : [change];
};

/** Returns the changes whose titles describe `note`. A title note has one, which its id names. */
function getTitleOwners(index: HistoryIndex, note: Note, changes: Change[]): Change[] {
  const owners = changes.flatMap((change) => getOriginalsOrSelf(index, change));
  return note.isTitle ? owners.filter(({ id }) => note.id === getTitleNoteId(id)) : owners;
}

/** Returns one entry for each note of `announcement`, in its order. */
export function getNoteEntries(index: HistoryIndex, { notes, folded }: Announcement): NoteEntry[] {
  const shippedInById = new Map<string, Release[]>();
  for (const { change, shippedIn } of folded.entries) {
    if (shippedIn.length > 0) for (const id of [...change.originals, change.id]) shippedInById.set(id, shippedIn);
  }
  return notes.map((note) => {
    const changes = index.getChanges(note.changes);
    const [first = [], ...others] = changes.map(({ id }) => shippedInById.get(id) ?? []);
    return {
      ...createEntry(note, changes, { titleOwners: getTitleOwners(index, note, changes) }),
      shippedIn: first.filter((release) => others.every((releases) => releases.includes(release))),
    };
  });
}

/** Returns the one entry of a change that is not announced: the notes of `noteOwners`, or else its title. */
export function getChangeEntry(
  index: HistoryIndex,
  change: Change,
  noteOwners: Change[] = index.getChanges(change.noteFrom),
): Entry {
  const note = joinNotes(noteOwners.flatMap((owner) => getOwnNotes(owner, change))) ?? createTitlePlaceholder(change);
  return createEntry(note, [change], { isAnnounced: false, titleOwners: getOriginalsOrSelf(index, change) });
}

/** Returns one entry for each change that the notes of `announcement` do not name. */
export const getOtherEntries = (index: HistoryIndex, { otherEntries }: Announcement): NoteEntry[] =>
  otherEntries.map(({ change, notes, shippedIn }) => ({ ...getChangeEntry(index, change, notes), shippedIn }));

/** Groups `entries` by the branch on which their changes are unreleased. All other entries are on `defaultBranch`. */
export function groupByBranch<E extends Entry>(entries: E[], defaultBranch = ''): Map<string, E[]> {
  const entriesByBranch = new Map<string, E[]>([[defaultBranch, []]]);
  for (const entry of entries) {
    const changesByBranch = Map.groupBy(entry.changes, ({ unreleasedOn }) => unreleasedOn[0] ?? defaultBranch);
    if (changesByBranch.size === 0) changesByBranch.set(defaultBranch, []);
    for (const [branch, changes] of changesByBranch)
      entriesByBranch.getOrInsert(branch, []).push({ ...entry, changes });
  }
  return entriesByBranch;
}
