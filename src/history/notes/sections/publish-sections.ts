import type { History } from '../../../model/history.ts';
import type { Note, Section } from '../../../model/note.ts';
import { isStrongerOrigin } from '../../../sources/source-record.ts';
import { hasEditedNote } from '../../records/apply-entries.ts';
import type { Draft } from '../../records/draft.ts';
import { getOwnNotes } from '../change-notes.ts';
import type { LinkedSection } from './link-sections.ts';

const FLAGS = ['actionRequired', 'security'] as const;
const removeDuplicates = <T>(values: T[]): T[] => [...new Set(values)];

/** Returns the sections of `releases`, without links to other `changes` and the notes that are only about those. */
export function removeExcludedNotes(
  sections: LinkedSection[],
  { releases, changes }: Pick<History, 'releases' | 'changes'>,
): LinkedSection[] {
  const [includedReleases, ids] = [new Set([...releases, null]), new Set(changes.map(({ id }) => id))];
  const removeExcludedLinks = (note: Note): Note[] => {
    const includedIds = note.changes.filter((id) => ids.has(id));
    return note.changes.length > 0 && includedIds.length === 0 ? [] : [{ ...note, changes: includedIds }];
  };
  return sections
    .filter(({ release }) => includedReleases.has(release))
    .map((section) => ({ ...section, notes: section.notes.flatMap(removeExcludedLinks) }));
}

/** Fills in what `note` does not state from its changes, and applies what maps and release-notes JSON state. */
function completeNote(note: Note, linked: Draft[], flaggedIds: Record<(typeof FLAGS)[number], Set<string>>): Note {
  const completed = { ...note };
  for (const [field, originField] of [
    ['kinds', 'kindOrigin'],
    ['sigs', 'sigOrigin'],
  ] as const) {
    const overriding = linked.filter((draft) => isStrongerOrigin(draft[originField], 'changelog'));
    const sources = overriding.length > 0 ? overriding : note[field].length === 0 ? linked : null;
    if (sources) completed[field] = removeDuplicates(sources.flatMap(({ change }) => change[field]));
  }
  // If another note of a change has the flag, the flag is about that note.
  for (const flag of FLAGS)
    completed[flag] ||= linked.some(({ change }) => change[flag] && !flaggedIds[flag].has(change.id));
  const overriding = linked.filter(({ urgencyOrigin }) => isStrongerOrigin(urgencyOrigin, 'changelog'));
  if (overriding.length > 0) completed.actionRequired = overriding.some(({ change }) => change.actionRequired);
  if (completed.security && note.advisoryIds.length === 0)
    completed.advisoryIds = removeDuplicates(linked.flatMap(({ change }) => change.cves.map(({ id }) => id)));
  return completed;
}

/** Returns the draft whose edited note stands for `draft`: itself, or its only original. */
function findEditedDraft(draft: Draft, drafts: Map<string, Draft>): Draft | undefined {
  const { originals } = draft.change;
  const original = originals.length === 1 ? drafts.get(originals[0] ?? '') : undefined;
  return [draft, original].find((candidate) => candidate && hasEditedNote(candidate));
}

/**
 * Sets `section` on each release, and returns the unreleased section. A note from a map or from release-notes JSON
 * replaces the section's notes about its change. The changes must have their final SIGs, kinds and flags.
 */
export function publishSections(sections: LinkedSection[], drafts: Map<string, Draft>): Section | null {
  const allNotes = sections.flatMap(({ notes }) => notes);
  const getFlaggedIds = (flag: (typeof FLAGS)[number]): Set<string> =>
    new Set(allNotes.flatMap((note) => (note[flag] ? note.changes : [])));
  const flaggedIds = { actionRequired: getFlaggedIds('actionRequired'), security: getFlaggedIds('security') };

  function resolveNote(note: Note): Note[] {
    const linked = note.changes.flatMap((id) => drafts.get(id) ?? []);
    const editedNotes = linked.flatMap((draft) => {
      const edited = findEditedDraft(draft, drafts);
      return (edited ? getOwnNotes(edited.change, draft.change) : []).map((own) =>
        completeNote(
          { ...note, id: own.id, text: own.text, source: own.source, changes: own.changes },
          [draft],
          flaggedIds,
        ),
      );
    });
    const unedited = linked.filter((draft) => !findEditedDraft(draft, drafts));
    if (linked.length > 0 && unedited.length === 0) return editedNotes;
    const changes = unedited.map(({ change }) => change.id);
    return [completeNote({ ...note, changes }, unedited, flaggedIds), ...editedNotes];
  }

  let unreleasedSection: Section | null = null;
  for (const { release, source, path, introduction, pointsElsewhere, notes } of sections) {
    const uniqueNotes = [...new Map(notes.flatMap(resolveNote).map((note) => [note.id, note])).values()];
    const section = { source, path, introduction, pointsElsewhere, notes: uniqueNotes };
    if (release) release.section = section;
    else unreleasedSection = section;
  }
  return unreleasedSection;
}
