import type { Change } from '../../model/change.ts';
import type { Note } from '../../model/note.ts';
import type { Release } from '../../model/release.ts';
import type { HistoryIndex } from '../history-index.ts';
import { splitWords } from './redact.ts';

/** Returns the prereleases that the final `release` covers, newest first. Empty for a prerelease. */
export function getCoveredPrereleases(index: HistoryIndex, release: Release): Release[] {
  const prereleases: Release[] = [];
  for (let releaseIndex = index.getReleaseIndex(release.tag) - 1; !release.prerelease; releaseIndex--) {
    const candidate = index.releases[releaseIndex];
    if (!candidate?.prerelease || candidate.line !== release.line) break;
    prereleases.push(candidate);
  }
  return prereleases;
}

/** Concatenates `noteLists`, newest first, without the notes that a newer list repeats or rewords. */
export function mergeNoteLists(noteLists: Note[][]): Note[] {
  const [wordings, changeIds] = [new Set<string>(), new Set<string>()];
  const getWording = ({ text }: Note): string => splitWords(text).join(' ');
  const isSuperseded = (note: Note): boolean =>
    note.changes.length > 0 ? note.changes.every((id) => changeIds.has(id)) : wordings.has(getWording(note));
  const nonEmptyLists = noteLists.filter(({ length }) => length > 0);
  if (nonEmptyLists.length < 2) return nonEmptyLists.flat();
  return nonEmptyLists.flatMap((notes) => {
    const newNotes = notes.filter((note) => !isSuperseded(note));
    for (const note of notes) {
      wordings.add(getWording(note));
      for (const id of note.changes) changeIds.add(id);
    }
    return newNotes;
  });
}

/** A note of a section, with the release of that section. `release` is null for the unreleased section. */
export interface LocatedNote {
  note: Note;
  release: Release | null;
}

/**
 * Returns a lookup from a change to the notes of sections that name it, one of its backports or one of its originals,
 * in the order of `index.releases`. Several releases may repeat one wording.
 */
export function createNoteLookup(index: HistoryIndex, unreleasedNotes: Note[] = []): (change: Change) => LocatedNote[] {
  const notesByChange = new Map<string, LocatedNote[]>();
  for (const release of [...index.releases, null]) {
    for (const note of release ? (release.section?.notes ?? []) : unreleasedNotes) {
      const locatedNote = { note, release };
      for (const id of note.changes) notesByChange.getOrInsert(id, []).push(locatedNote);
    }
  }
  const getOrder = ({ release }: LocatedNote): number => index.getReleaseIndex(release?.tag ?? null);
  return ({ id, originals, backports }) =>
    [...new Set([id, ...originals, ...backports].flatMap((changeId) => notesByChange.get(changeId) ?? []))].sort(
      (a, b) => getOrder(a) - getOrder(b),
    );
}
