import type { Change } from '../../model/change.ts';
import type { Note } from '../../model/note.ts';
import type { Release } from '../../model/release.ts';
import type { HistoryIndex } from '../history-index.ts';
import type { Announcement } from '../notes/announcement.ts';
import { getOwnNotes } from '../notes/change-notes.ts';
import type { UpgradeNote, UpgradeNotes } from './upgrade-entries.ts';

/** The notes of one change in one release. */
interface Candidate {
  release: Release;
  rank: number;
  notes: Note[];
}

const getInheritedNotes = (index: HistoryIndex, change: Change): Note[] =>
  index.getChanges(change.noteFrom).flatMap((owner) => getOwnNotes(owner, change));

/**
 * Assigns the notes of all releases to changes, with backports folded into their originals. In each series a change has
 * the notes of one release: one in which it is new, then one that names it alone and not in a batch, then the highest.
 */
export function collectUpgradeNotes(
  index: HistoryIndex,
  announce: (release: Release) => Announcement,
): UpgradeNotes<Change> {
  const candidatesByChange = new Map<Change, Candidate[]>();
  const unlinkedByTag = new Map<string, Note[]>();

  function addNotes(change: Change, release: Release, rank: number, notes: Note[]): void {
    const candidates = candidatesByChange.getOrInsert(change, []);
    const best = candidates.at(-1);
    if (best?.release.series !== release.series) candidates.push({ release, rank, notes });
    else if (best.release === release && best.rank === rank) best.notes.push(...notes);
    else if (best.rank <= rank) Object.assign(best, { release, rank, notes });
  }

  for (const release of index.releases.filter(({ aliasOf }) => aliasOf === null)) {
    const { notes, folded } = announce(release);
    const newIds = new Set(folded.entries.flatMap(({ change }) => [change.id, ...change.originals]));
    for (const note of notes) {
      const changes = index.getChanges(note.changes);
      if (changes.length === 0) unlinkedByTag.getOrInsert(release.tag, []).push(note);
      for (const change of changes) {
        const originals = index.getChanges(change.originals);
        const isBatch = originals.length > 1;
        for (const subject of originals.length > 0 ? originals : [change]) {
          // A batch inherits the notes of all its originals, so only a section's note describes each of them.
          const isInherited = isBatch && !release.section?.notes.includes(note);
          const subjectNotes = isInherited && !note.isTitle ? getInheritedNotes(index, subject) : [note];
          const rank = Number(newIds.has(subject.id)) * 2 + Number(!isBatch);
          if (subjectNotes.length > 0) addNotes(subject, release, rank, subjectNotes);
        }
      }
    }
  }

  return {
    getChangeNotes: (change): UpgradeNote[] =>
      candidatesByChange
        .get(change)
        ?.flatMap(({ release: { series }, notes }) => notes.map((note) => ({ ...note, series }))) ??
      getInheritedNotes(index, change).map((note) => ({ ...note, series: null })),
    getUnlinkedNotes: (tag) => unlinkedByTag.get(tag) ?? [],
  };
}
