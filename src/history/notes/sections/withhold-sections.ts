import type { Note } from '../../../model/note.ts';
import type { Draft } from '../../records/draft.ts';
import { createCopyFinder } from '../redact-index.ts';
import { createRedactor, removeRedactedLines } from '../redact.ts';
import type { WithheldTexts } from '../withhold-notes.ts';
import { createNoteId, type LinkedSection } from './link-sections.ts';

/** Returns `text` without the withheld notes that it has in full. */
export type TextFilter = (text: string) => string;

export function createTextFilter({ mapVariants }: WithheldTexts): TextFilter {
  const findCopies = createCopyFinder(mapVariants);
  return (text) => {
    const variants = mapVariants.size > 0 ? findCopies(text) : [];
    return variants.length > 0 ? createRedactor(variants)(text) : text;
  };
}

/** Whether `note` is about a withheld change, or about a copy of one. */
export function isWithheldNote(note: Note, drafts: Map<string, Draft>, withheldPrs: Set<string>): boolean {
  const getDrafts = (ids: string[]): Draft[] => ids.flatMap((id) => drafts.get(id) ?? []);
  const isWithheld = ({ change, withheldBy }: Draft): boolean =>
    withheldBy !== undefined ||
    (change.originals.length > 0 && getDrafts(change.originals).every((original) => original.withheldBy)) ||
    getDrafts(change.backports).some((backport) => backport.withheldBy === 'map');
  return getDrafts(note.changes).some(isWithheld) || note.references.some((reference) => withheldPrs.has(reference));
}

/**
 * Removes `withheldNotes` from `sections`, with the advisories that they announce, and redacts copies in the remaining
 * text. Where a release has a withheld change, its introduction and unlinked notes lose partial copies too.
 */
export function withholdSections(
  sections: LinkedSection[],
  withheldNotes: Set<Note>,
  { variantsByChange }: WithheldTexts,
  filterText: TextFilter,
): void {
  const withheldAdvisoryIds = new Set([...withheldNotes].flatMap(({ advisoryIds }) => advisoryIds));
  for (const section of sections) {
    const localVariants = [
      ...section.notes.filter((note) => withheldNotes.has(note)).map(({ text }) => text),
      ...(variantsByChange.size > 0 ? section.changeIds.flatMap((id) => variantsByChange.get(id) ?? []) : []),
    ];
    const redactLocally = localVariants.length > 0 ? createRedactor(localVariants) : (text: string): string => text;
    const filterProse = (text: string): string => filterText(redactLocally(text));
    section.introduction = filterProse(section.introduction);

    section.notes = section.notes.flatMap((note) => {
      if (withheldNotes.has(note)) return [];
      const redacted = note.changes.length > 0 ? filterText(note.text) : filterProse(note.text);
      if (redacted === note.text) return note;
      const text = removeRedactedLines(redacted);
      const advisoryIds = note.advisoryIds.filter((id) => text.includes(id));
      for (const id of note.advisoryIds) if (!advisoryIds.includes(id)) withheldAdvisoryIds.add(id);
      const area = note.area && text.includes(note.area) ? note.area : null;
      return text === '' ? [] : { ...note, id: createNoteId({ ...note, text, area }), text, area, advisoryIds };
    });
    section.advisories = section.advisories
      .filter(({ id }) => !withheldAdvisoryIds.has(id))
      .map((advisory) => ({
        ...advisory,
        title: advisory.title && filterProse(advisory.title),
        description: advisory.description && filterProse(advisory.description),
      }));
  }
}
