import type { Change } from '../../../model/change.ts';
import type { Note } from '../../../model/note.ts';
import type { FieldTexts, KeyType, SearchDocument } from '../../format.ts';

/** Builds the URLs of search results. */
export interface ResultUrls {
  change(change: Pick<Change, 'id' | 'pr'>): string;
  release(tag: string): string;
  sig(id: string): string;
  /** `path` is relative to the base path. */
  to(path: string): string;
}

export interface ChangeEntry {
  change: Change;
  texts: FieldTexts;
  /** The changelog notes that name the change or its backports. */
  sectionNotes: Note[];
  /** The originals that represent this backport in search results. Empty if the change is not a backport. */
  backportOriginals: Change[];
}

export type IndexKey = [type: KeyType, value: string];

/** A result that is not a change: a page, an advisory or a note without a change. */
export interface StandaloneEntry {
  document: SearchDocument;
  /** ISO 8601 in UTC. Null for an undated result, which sorts as the oldest. */
  date: string | null;
  keys: IndexKey[];
  isPage: boolean;
}

export type SearchEntry = ChangeEntry | StandaloneEntry;

/** Returns the text to index, or null for a backport and for a page that has only a name. */
export function getIndexedTexts(entry: SearchEntry): FieldTexts | null {
  if ('change' in entry) return entry.backportOriginals.length > 0 ? null : entry.texts;
  return entry.document.note === '' && entry.document.description === '' ? null : entry.document;
}

/** Merges `standaloneEntries` by date into `changeEntries`, which are oldest first. */
export function mergeEntriesByDate(changeEntries: ChangeEntry[], standaloneEntries: StandaloneEntry[]): SearchEntry[] {
  const getTime = ({ date }: StandaloneEntry): number => (date === null ? 0 : Date.parse(date));
  const pending = standaloneEntries.toSorted((a, b) => getTime(a) - getTime(b)).reverse();
  const entries: SearchEntry[] = [];
  for (const entry of changeEntries) {
    for (let next; (next = pending.at(-1)) && (next.date ?? '') <= (entry.change.date ?? ''); pending.pop()) {
      entries.push(next);
    }
    entries.push(entry);
  }
  return entries.concat(pending.reverse());
}
