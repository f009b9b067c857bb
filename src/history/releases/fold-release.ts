import type { Change } from '../../model/change.ts';
import type { Release } from '../../model/release.ts';
import type { HistoryIndex } from '../history-index.ts';
import { isTaggedBefore } from './assign-since.ts';
import { findFirstReleases } from './first-releases.ts';
import { getNewChanges } from './new-changes.ts';

export interface ReleaseEntry {
  change: Change;
  /** The changes whose notes stand for it. Empty if it has only a title. */
  notes: Change[];
  /** The earlier final releases that also contain the change, newest first. */
  shippedIn: Release[];
}

/** Partitions the changes of a release. */
export interface FoldedRelease {
  /** Oldest first. Includes changes restored by the revert of a revert. */
  entries: ReleaseEntry[];
  /** Changes reverted within the release, and their reverts. */
  reverted: Change[];
  /** Backports whose originals are also in this release. */
  repeated: Change[];
}

/** A range of history: its new changes, and presence tests for its start and end. */
interface HistoryRange {
  changes: Change[];
  isPresentAtEnd: (change: Change) => boolean;
  isPresentAtStart: (change: Change) => boolean;
  isEarlier: (release: Release) => boolean;
}

function findEarlierReleases(index: HistoryIndex, change: Change, { isEarlier }: HistoryRange): Release[] {
  const [first, ...others] = change.originals.length > 0 ? index.getChanges(change.originals) : [change];
  if (!first || (first.backports.length === 0 && first.reachableFrom.length < 2)) return [];
  return findFirstReleases(index, first)
    .flatMap(({ release, revertedIn }) => (revertedIn || release.prerelease ? [] : release))
    .filter((release) => isEarlier(release) && others.every((other) => index.has(release.tag, other)));
}

function createReleaseEntry(index: HistoryIndex, change: Change, range: HistoryRange): ReleaseEntry {
  // A backport of several originals can be partly reverted.
  const revertedOriginals = index.getChanges(change.originals).filter((original) => !range.isPresentAtEnd(original));
  const isNoteReverted = (note: Change): boolean =>
    note !== change && revertedOriginals.some(({ noteFrom }) => noteFrom.includes(note.id));
  const notes = index.getChanges(change.noteFrom).filter((note) => !isNoteReverted(note));
  return { change, notes, shippedIn: findEarlierReleases(index, change, range) };
}

function foldRange(index: HistoryIndex, range: HistoryRange): FoldedRelease {
  const { changes, isPresentAtEnd, isPresentAtStart } = range;
  const ids = new Set(changes.map(({ id }) => id));
  const isNew = (change: Change): boolean =>
    !isPresentAtStart(change) && [change.id, ...change.backports].some((id) => ids.has(id));
  const folded: FoldedRelease = { entries: [], reverted: [], repeated: [] };

  for (const change of changes) {
    const [targets, originals] = [index.getChanges(change.undoes), index.getChanges(change.originals)];
    const onlyReverts = targets.length > 0 && originals.every(({ undoes }) => undoes.length > 0);
    if (!isPresentAtEnd(change) || (onlyReverts && targets.every(isNew))) {
      folded.reverted.push(change);
    } else if (originals.length > 0 && originals.every(({ id }) => ids.has(id))) {
      folded.repeated.push(change);
    } else {
      const restored = index
        .getChanges([...new Set(targets.flatMap(({ undoes }) => undoes))])
        .filter(
          (other) =>
            other.originals.length === 0 && !ids.has(other.id) && !isPresentAtStart(other) && isPresentAtEnd(other),
        );
      for (const { id } of restored) ids.add(id);
      for (const announced of [change, ...restored]) folded.entries.push(createReleaseEntry(index, announced, range));
    }
  }
  return folded;
}

/** Whether `since` is on the line of `release` and already has `change`, or all of its originals, in some copy. */
function isRepeatedOnLine(index: HistoryIndex, release: Release, change: Change): boolean {
  const since = index.release(release.since);
  const subjects = change.originals.length > 0 ? index.getChanges(change.originals) : [change];
  return since?.line === release.line && subjects.every((subject) => index.has(since.tag, subject));
}

/** Returns the entries that `release` announces, with reverts and backports folded. */
export const foldRelease = (index: HistoryIndex, release: Release): FoldedRelease =>
  foldRange(index, {
    changes: getNewChanges(index, release).filter((change) => !isRepeatedOnLine(index, release, change)),
    isPresentAtEnd: (change) => index.has(release.tag, change),
    isPresentAtStart: (change) => release.since !== null && index.has(release.since, change),
    isEarlier: (other) =>
      other.series === release.series &&
      index.getReleaseIndex(other.tag) < index.getReleaseIndex(release.tag) &&
      isTaggedBefore(other, release),
  });

/** Returns the changes that await a release on an active branch, oldest first. */
export const getUnreleasedChanges = (index: HistoryIndex): Change[] =>
  index.changes.filter(({ unreleasedOn }) => unreleasedOn.length > 0);

/** Folds the unreleased changes of each branch. A change on several branches is listed under the first. */
export function foldUnreleasedByBranch(index: HistoryIndex): Map<string, FoldedRelease> {
  const isInHighestRelease = ({ presentIn }: Change): boolean =>
    presentIn.some(([first, end]) => index.release(end)?.series !== index.release(first)?.series);
  const byBranch = Map.groupBy(getUnreleasedChanges(index), ({ unreleasedOn }) => unreleasedOn[0] ?? '');
  return new Map(
    [...byBranch].map(([branch, changes]) => [
      branch,
      foldRange(index, {
        changes,
        isPresentAtEnd: ({ reverted }) => !reverted,
        isPresentAtStart: isInHighestRelease,
        isEarlier: () => true,
      }),
    ]),
  );
}

/** Concatenates the lists of `foldUnreleasedByBranch`. */
export function foldUnreleased(index: HistoryIndex): FoldedRelease {
  const folds = [...foldUnreleasedByBranch(index).values()];
  return {
    entries: folds.flatMap(({ entries }) => entries),
    reverted: folds.flatMap(({ reverted }) => reverted),
    repeated: folds.flatMap(({ repeated }) => repeated),
  };
}

/** Returns entries for the changes whose release status is unknown. */
export function foldUnplaced(index: HistoryIndex): FoldedRelease {
  const changes = index.changes.filter(({ placed }) => !placed);
  return {
    entries: changes.map((change) => ({ change, notes: index.getChanges(change.noteFrom), shippedIn: [] })),
    reverted: [],
    repeated: [],
  };
}
