import type { Change } from '../../model/change.ts';
import type { History } from '../../model/history.ts';
import type { Note, Section } from '../../model/note.ts';
import type { FacetValue } from '../../model/project.ts';
import type { Release } from '../../model/release.ts';
import { isDependencyUpdate } from '../../parsers/changelog/advisories.ts';
import { detectSecurityFix } from '../../parsers/message/notes/security.ts';
import type { HistoryIndex } from '../history-index.ts';
import {
  foldRelease,
  foldUnplaced,
  foldUnreleased,
  type FoldedRelease,
  type ReleaseEntry,
} from '../releases/fold-release.ts';
import { getOwnNotes, getTitleNote } from './change-notes.ts';
import { getCoveredPrereleases, mergeNoteLists } from './section-notes.ts';

export interface Announcement {
  /** The prose that opens the page, as untrusted Markdown, or an empty string. */
  introduction: string;
  /** Security notes, then urgent ones, then the others by their first kind in `Project.kinds`; stable within each. */
  notes: Note[];
  /** The entries of `folded` that no note names. They follow, folded, with their own notes or titles. */
  otherEntries: ReleaseEntry[];
  /** All entries, with the reverted and repeated changes. */
  folded: FoldedRelease;
}

/** A release, the changes that no tag reaches, or the changes whose release is unknown. */
export type AnnouncementTarget = Release | 'unreleased' | 'unplaced';

const isAuthoritative = (section: Section | null): boolean =>
  section !== null && !section.pointsElsewhere && !section.isProvisional;

/** Returns the notes of an entry, or its title if it has none. A backport has the titles of its originals. */
export function getEntryNotes(index: HistoryIndex, { change, notes }: Pick<ReleaseEntry, 'change' | 'notes'>): Note[] {
  const originals = index.getChanges(change.originals);
  // A batch backport stands for all of its originals, also those without a note.
  const withoutNote = notes.includes(change)
    ? []
    : originals.filter(({ noteFrom, noteStatus }) => noteFrom.length === 0 && noteStatus === 'missing');
  if (notes.length > 0)
    return [
      ...notes.flatMap((owner) => getOwnNotes(owner, change)),
      ...withoutNote.map((owner) => getTitleNote(owner, change)),
    ];
  return (originals.length > 0 ? originals : [change]).map((owner) => getTitleNote(owner, change));
}

/** Whether neither the change nor its originals have a note or state that they need none. */
function isSilent(index: HistoryIndex, { change, notes }: ReleaseEntry): boolean {
  const isMissing = ({ noteStatus }: Change): boolean => noteStatus === 'missing';
  const originals = index.getChanges(change.originals);
  return (
    notes.length === 0 &&
    (isMissing(change) || originals.length > 1) &&
    (originals.length === 0 || originals.some(isMissing))
  );
}

function getSectionNotes(index: HistoryIndex, release: Release): Note[] {
  const isReverted = (change: Change): boolean => index.reaches(release.tag, change) && !index.has(release.tag, change);
  const isCurrent = ({ changes }: Note): boolean =>
    changes.length === 0 || !index.getChanges(changes).every(isReverted);
  return mergeNoteLists([
    release.section?.notes ?? [],
    ...getCoveredPrereleases(index, release).map(({ section }) => section?.notes.filter(isCurrent) ?? []),
  ]);
}

/** Returns a test for whether a section replaces the notes of a change of `release`. */
function createCoverageTest(index: HistoryIndex, release: Release): (change: Change) => boolean {
  if (isAuthoritative(release.section)) return () => true;
  const prereleases = getCoveredPrereleases(index, release).filter(({ section }) => isAuthoritative(section));
  const coveredIds = new Set(prereleases.flatMap(({ changes }) => changes));
  return ({ id }) => coveredIds.has(id);
}

/** Whether a change that its release's section omits is a security fix or an urgent change that is news to its readers. */
function isImportantOmission({ change, shippedIn }: ReleaseEntry, namedAdvisoryIds: Set<string>): boolean {
  if (change.actionRequired) return true;
  if (!change.security || shippedIn.length > 0) return false;
  // The title that a forge gives to a fix from a private fork says nothing.
  if (change.noteFrom.length === 0 && /^Merge (?:pull request|commit) from /.test(change.title)) return false;
  // Bots label routine updates as security fixes, so an update counts only if it names a CVE.
  if (change.cves.length === 0) return !isDependencyUpdate(change.title);
  return change.cves.some(({ id }) => !namedAdvisoryIds.has(id));
}

/** Of the notes of one change, returns those that make it urgent or a security fix, or all if none says so. */
function selectImportantNotes(notes: Note[]): Note[] {
  const hasSecurityWording = ({ text }: Note): boolean => detectSecurityFix([text]).security;
  const isFixDescribed = notes.some(hasSecurityWording);
  const important = notes.filter(
    (note) => note.actionRequired || (isFixDescribed ? hasSecurityWording(note) : note.security),
  );
  return important.length > 0 ? important : notes;
}

/** Merges the notes that share an id: several backports can inherit one note. */
function mergeById(notes: Note[]): Note[] {
  const notesById = new Map<string, Note>();
  for (const note of notes) {
    const first = notesById.get(note.id);
    notesById.set(note.id, first ? { ...first, changes: [...new Set([...first.changes, ...note.changes])] } : note);
  }
  return [...notesById.values()];
}

function sortNotes(notes: Note[], kinds: FacetValue[]): Note[] {
  const getRank = (note: Note): number => {
    if (note.security || note.actionRequired) return note.security ? -2 : -1;
    const kindIndex = kinds.findIndex(({ id }) => note.kinds.includes(id));
    return kindIndex < 0 ? kinds.length : kindIndex;
  };
  return [...Map.groupBy(notes, getRank)].sort(([a], [b]) => a - b).flatMap(([, group]) => group);
}

function createAnnouncement(
  index: HistoryIndex,
  { project, unreleasedSection }: Pick<History, 'project' | 'unreleasedSection'>,
  target: AnnouncementTarget,
): Announcement {
  const isRelease = typeof target !== 'string';
  const folded = isRelease
    ? foldRelease(index, target)
    : (target === 'unreleased' ? foldUnreleased : foldUnplaced)(index);
  const section = isRelease ? target.section : target === 'unreleased' ? unreleasedSection : null;
  const sectionNotes = isRelease ? getSectionNotes(index, target) : (section?.notes ?? []);
  const isCovered = isRelease ? createCoverageTest(index, target) : (): boolean => false;

  const namedIds = new Set(sectionNotes.flatMap(({ changes }) => changes));
  const unnamedEntries = folded.entries.filter(
    ({ change }) => ![change.id, ...change.originals, ...change.backports].some((id) => namedIds.has(id)),
  );
  const candidates = unnamedEntries.filter(({ change }) => !change.housekeeping && !isCovered(change));
  const silentEntries = candidates.filter((entry) => isSilent(index, entry));
  const useTitles =
    silentEntries.length * 2 > candidates.length &&
    ((isRelease && !section?.isProvisional) || sectionNotes.length === 0);
  const titledEntries = new Set(useTitles ? silentEntries : []);
  const namedAdvisoryIds = new Set(sectionNotes.flatMap(({ advisoryIds }) => advisoryIds));
  const isAnnounced = (entry: ReleaseEntry): boolean =>
    isCovered(entry.change)
      ? isImportantOmission(entry, namedAdvisoryIds)
      : entry.change.security || entry.change.actionRequired || entry.notes.length > 0 || titledEntries.has(entry);

  const entryNotes = unnamedEntries.filter(isAnnounced).flatMap((entry) => {
    const notes = getEntryNotes(index, entry);
    return isCovered(entry.change) ? selectImportantNotes(notes) : notes;
  });
  return {
    introduction: section?.introduction ?? '',
    notes: sortNotes(mergeById([...sectionNotes, ...entryNotes]), project.kinds),
    otherEntries: unnamedEntries.filter((entry) => !isAnnounced(entry)),
    folded,
  };
}

/** A build needs each announcement for the page, the Markdown, the JSON and the upgrade view. */
const announcementsByIndex = new WeakMap<HistoryIndex, Map<AnnouncementTarget, Announcement>>();

/**
 * Returns what `target` announces. A release's section is its announcement, together with the sections of the
 * prereleases that it covers; of its other changes only security fixes and urgent ones are added. Changes that no
 * section covers are announced by their notes, or by their titles if most of them say nothing either way.
 * The unreleased section is work in progress, so the notes of the changes that it does not name are added to it.
 */
export function getAnnouncement(
  index: HistoryIndex,
  history: Pick<History, 'project' | 'unreleasedSection'>,
  target: AnnouncementTarget,
): Announcement {
  const announcements = announcementsByIndex.getOrInsertComputed(index, () => new Map());
  return announcements.getOrInsertComputed(target, () => createAnnouncement(index, history, target));
}
