import { cleanText } from '../../markdown/clean-text.ts';
import { MAX_LENGTH } from '../../markdown/limits.ts';
import type { Reporter } from '../../model/reporter.ts';
import type { ChangelogEntry } from '../../parsers/changelog/types.ts';
import type { StatedNote } from './apply-entries.ts';

/** Redacts secrets in a note or an introduction, and shortens it to `MAX_LENGTH`. `location` names it in the summary. */
export function cleanNoteText(text: string, location: string, reporter: Reporter): string {
  const cleaned = cleanText(text);
  if (cleaned.length <= MAX_LENGTH) return cleaned;
  reporter.skip('notes over the size limit, shown shortened', location);
  return `${cleaned.slice(0, MAX_LENGTH - 1).toWellFormed()}…`;
}

/** Returns the fields of `entry` that may be published. */
export const cleanEntry = (entry: ChangelogEntry, location: string, reporter: Reporter): StatedNote => ({
  text: cleanNoteText(entry.text, location, reporter),
  kinds: entry.kind ? [cleanText(entry.kind)] : [],
  area: entry.area && cleanText(entry.area),
  sigs: entry.sigs.map(cleanText),
  actionRequired: entry.actionRequired,
  security: entry.security,
  advisoryIds: entry.advisoryIds,
});
