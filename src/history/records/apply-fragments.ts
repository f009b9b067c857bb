import type { Reporter } from '../../model/reporter.ts';
import type { ChangelogEntry } from '../../parsers/changelog/types.ts';
import { findFragments } from '../../parsers/fragments/parse-fragment.ts';
import type { Fragment } from '../../sources/notes/note-files.ts';
import { applyNoteFields, hasEditedNote, setNotes } from './apply-entries.ts';
import { cleanEntry } from './clean-entry.ts';
import type { Draft } from './draft.ts';

/** Returns the entries of `fragments` by change id. A change that only adds a forgotten note passes it to its PR. */
export function groupFragmentEntries(
  fragments: Fragment[],
  drafts: Map<string, Draft>,
  paths: Map<string, string[]>,
): Map<string, ChangelogEntry[]> {
  const entriesByChange = new Map<string, ChangelogEntry[]>();
  for (const [changeId, added] of Map.groupBy(fragments, (fragment) => fragment.changeId)) {
    const changedPaths = paths.get(changeId) ?? [];
    const addsOnlyNotes = findFragments(changedPaths).length === changedPaths.length;
    const entries = added.flatMap((fragment) => fragment.entries);
    if (entries.length === 0) entriesByChange.getOrInsert(changeId, []);
    for (const entry of entries) {
      const citedId = [...entry.prs, ...entry.numbers].map(String).find((id) => drafts.has(id));
      const ownEntries = entriesByChange.getOrInsert(addsOnlyNotes ? (citedId ?? changeId) : changeId, []);
      if (!ownEntries.some(({ text }) => text === entry.text)) ownEntries.push(entry);
    }
  }
  return entriesByChange;
}

/** Makes each change's fragments its notes, unless a map or release-notes JSON states its note. */
export function applyFragments(
  entriesByChange: Map<string, ChangelogEntry[]>,
  drafts: Map<string, Draft>,
  reporter: Reporter,
): void {
  for (const [changeId, entries] of entriesByChange) {
    const draft = drafts.get(changeId);
    if (!draft) continue;
    const notes = entries.map((entry) => cleanEntry(entry, changeId, reporter));
    for (const { text } of notes) draft.noteVariants.push(text);
    applyNoteFields(draft, notes, 'fragment');
    if (hasEditedNote(draft)) continue;
    if (notes.length > 0) setNotes(draft, notes, 'fragment');
    else if (draft.change.noteStatus === 'missing') draft.change.noteStatus = 'none';
  }
}
