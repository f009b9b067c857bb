import type { HistoryIndex } from '../../../history/history-index.ts';
import { createNoteLookup } from '../../../history/notes/section-notes.ts';
import { markdownToPlainText } from '../../../markdown/plain-text.ts';
import type { Change } from '../../../model/change.ts';
import type { HistoryWithBodies } from '../../../model/history.ts';
import type { Note } from '../../../model/note.ts';
import { forEachWithYield } from '../../../process/for-each-with-yield.ts';
import { matchWords } from '../../tokenize.ts';
import type { ChangeEntry } from './entry.ts';
import { createTemplateRemover } from './template-lines.ts';

/** In characters. Text beyond this length is mostly logs and code listings. */
const MAX_DESCRIPTION_LENGTH = 4000;
/** Bounds the pairwise comparison of one change's notes. */
const MAX_COMPARED_NOTES = 20;
const MARKUP_PATTERN =
  /!?\[([^[\]\n]*)\]\([^()\s]*\)|\bhttps?:\/\/[^\s)]+|^ *(?:`{3,}\w*|#+ |[>*+-] (?:\[[ x]\] )?)|`|\*\*/gm;

/** Approximates plain text for matching and excerpts, much faster than parsing `markdown`. */
const stripMarkdown = (markdown: string): string =>
  (markdown.length > MAX_DESCRIPTION_LENGTH
    ? markdown.slice(0, markdown.lastIndexOf(' ', MAX_DESCRIPTION_LENGTH) + 1)
    : markdown
  )
    .replace(MARKUP_PATTERN, '$1')
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim();

/** Removes each of `texts` whose words an earlier one contains, so that a repeated note is indexed and shown once. */
function removeRepeatedTexts(texts: string[]): string[] {
  const uniqueTexts = [...new Set(texts)];
  if (uniqueTexts.length < 2 || uniqueTexts.length > MAX_COMPARED_NOTES) return uniqueTexts;
  const wordings = uniqueTexts.map((text) => ` ${matchWords(text.toLowerCase()).join(' ')} `);
  return uniqueTexts.filter(
    (_, index) => wordings.findIndex((other) => other.includes(wordings[index] ?? '')) === index,
  );
}

interface EntryContext {
  index: HistoryIndex;
  toPlainText: (markdown: string) => string;
}

function createChangeEntry(
  { index, toPlainText }: EntryContext,
  change: Change,
  relatedNotes: Note[],
  description: string,
): ChangeEntry {
  const { title } = change;
  const backports = index.getChanges(change.backports);
  const singleBackports = backports.filter(({ originals }) => originals.length === 1);
  // The note of a multi-change backport may describe any of its originals, so it is indexed as description text.
  const sharedBackports = backports.filter(({ originals }) => originals.length > 1);
  const isShared = ({ changes }: Note): boolean =>
    changes.every((id) => sharedBackports.some((backport) => backport.id === id));
  const getPlainTexts = (notes: Note[], owners: Change[]): string[] =>
    [...notes.map(({ text }) => text), ...owners.flatMap(({ note }) => note ?? [])].map(toPlainText);

  const sectionNotes = relatedNotes.filter((note) => !isShared(note));
  const notes = removeRepeatedTexts(
    getPlainTexts(sectionNotes, [...index.getChanges(change.noteFrom), ...singleBackports]),
  );
  const descriptionParts = new Set([
    stripMarkdown(description),
    ...getPlainTexts(relatedNotes.filter(isShared), sharedBackports).filter((note) => !notes.includes(note)),
    ...singleBackports
      .map((backport) => backport.title)
      .filter((otherTitle) => !/cherry.?pick/i.test(otherTitle) && !otherTitle.includes(title)),
  ]);
  return {
    change,
    texts: { note: notes.join('\n'), title, description: [...descriptionParts].filter(Boolean).join('\n') },
    sectionNotes,
    backportOriginals: index.getChanges(change.originals).filter(({ originals }) => originals.length === 0),
  };
}

/** Returns an entry for each change of `history`, in its order. */
export async function createChangeEntries(history: HistoryWithBodies, index: HistoryIndex): Promise<ChangeEntry[]> {
  const removeTemplate = createTemplateRemover([...history.bodies.values()].map(({ description }) => description));
  const findNotes = createNoteLookup(index, history.unreleasedSection?.notes);
  // Backports and prereleases repeat notes.
  const plainTexts = new Map<string, string>();
  const context: EntryContext = {
    index,
    toPlainText: (markdown) => plainTexts.getOrInsertComputed(markdown, markdownToPlainText),
  };
  const entries: ChangeEntry[] = [];
  await forEachWithYield(history.changes, (change) => {
    const notes = findNotes(change).map(({ note }) => note);
    const description = removeTemplate(history.bodies.get(change.id)?.description ?? '');
    entries.push(createChangeEntry(context, change, notes, description));
  });
  return entries;
}
