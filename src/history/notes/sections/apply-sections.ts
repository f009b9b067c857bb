import type { Note } from '../../../model/note.ts';
import { applyNoteFields, hasEditedNote, setNotes } from '../../records/apply-entries.ts';
import type { Draft } from '../../records/draft.ts';
import type { LinkedSection } from './link-sections.ts';
import { extractSummaryStems, getSimilarity } from './wording.ts';

/** From this similarity, a changelog line is an edited copy of a fragment. */
const MIN_REWORDING_SIMILARITY = 0.5;

/** Replaces each fragment with the changelog line that was made from it, so that the two are one note. */
function rewordFragments({ change }: Draft, notes: Note[]): void {
  const unused = new Map(notes.map((note) => [note, extractSummaryStems(note.text)]));
  const texts = change.notes.map((stored) => {
    const text = stored.text ?? change.note ?? '';
    const stems = extractSummaryStems(text);
    const [best] = [...unused]
      .map(([note, noteStems]) => ({ note, similarity: getSimilarity(stems, noteStems) }))
      .sort((a, b) => b.similarity - a.similarity);
    if (!best || best.similarity < MIN_REWORDING_SIMILARITY) return text;
    unused.delete(best.note);
    stored.source = best.note.source;
    if (stored.text !== undefined) stored.text = best.note.text;
    return best.note.text;
  });
  change.note = texts.join('\n\n');
}

/**
 * Gives each change the SIGs, kinds and flags of the notes that name it. A change with nothing but a title also takes
 * their wording. Where several releases have notes of a change, the last of `sections` decides.
 */
export function applySections(sections: LinkedSection[], drafts: Map<string, Draft>): void {
  const notesByChange = new Map<string, Map<LinkedSection, Note[]>>();
  for (const section of sections) {
    for (const note of section.notes)
      for (const id of note.changes) notesByChange.getOrInsert(id, new Map()).getOrInsert(section, []).push(note);
  }
  const inheritsNote = ({ change }: Draft): boolean =>
    change.originals.some((id) => drafts.get(id)?.change.noteStatus === 'note');

  for (const draft of drafts.values()) {
    const { change } = draft;
    const groups = [...(notesByChange.get(change.id) ?? [])].reverse();
    // An equal origin does not override, so the first call decides the SIGs and kinds.
    for (const [{ source }, notes] of groups) applyNoteFields(draft, notes, source);
    const [section, notes] = groups[0] ?? [];
    if (!section || !notes || hasEditedNote(draft)) continue;
    if (change.noteStatus === 'missing' && !inheritsNote(draft)) setNotes(draft, notes, section.source);
    else if (change.notes[0]?.source === 'fragment' && section.source === 'changelog') rewordFragments(draft, notes);
  }
}
