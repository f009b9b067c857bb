import { isUtf8 } from 'node:buffer';
import { accessSync, constants, existsSync, readFileSync, statSync } from 'node:fs';
import {
  checkChangelogFormat,
  findSection,
  hasUnreleasedEntries,
  insertSection,
  type Changelog,
} from '../../exporters/changelog/insert-section.ts';
import { HistoryIndex } from '../../history/history-index.ts';
import { getAnnouncement } from '../../history/notes/announcement.ts';
import { MergebookError, UsageError } from '../../model/errors.ts';
import { formatChangeLabel } from '../../model/format.ts';
import type { HistoryWithDraft } from '../../pipeline/draft/read-draft.ts';
import type { Reporter } from '../../model/reporter.ts';
import { replaceFile } from '../output/replace-file.ts';

const MAX_MEGABYTES = 16;
const NEW_CHANGELOG = '# Changelog\n';

/** Reads the changelog without changing a byte, and throws if a release cannot be added to it. */
export function readChangelog(path: string): Changelog {
  let text = NEW_CHANGELOG;
  if (existsSync(path)) {
    const stats = statSync(path);
    if (!stats.isFile()) throw new MergebookError(`${path} is not a regular file. Name a changelog with --prepend.`);
    if (stats.size > MAX_MEGABYTES * 2 ** 20)
      throw new MergebookError(`${path} is over the limit of ${MAX_MEGABYTES} MB for a changelog. Split it up.`);
    // A rename would replace it all the same.
    if ((stats.mode & 0o222) === 0) throw new MergebookError(`Cannot write ${path}: the file is read-only.`);
    const bytes = readFileSync(path);
    if (!isUtf8(bytes)) throw new MergebookError(`${path} has characters that are not UTF-8. Save it as UTF-8.`);
    text = bytes.toString();
  }
  checkChangelogFormat({ path, text });
  return { path, text };
}

/** Adds `markdown` to the changelog at `path`, unless that has a section for the release. Returns what was done. */
export async function prependRelease(
  path: string,
  { history, range, isDraft }: HistoryWithDraft,
  markdown: string,
  reporter: Reporter,
): Promise<string> {
  const index = new HistoryIndex(history);
  const release = index.release(range.to ?? null);
  if (!release) throw new UsageError('--prepend needs a release. Name it with --to.');
  const { otherEntries, notes, folded } = getAnnouncement(index, history, release);
  // The file may have been edited while the history was read.
  const changelog = readChangelog(path);
  const existing = findSection(changelog, release);
  if (existing) {
    const unnamed = otherEntries.flatMap((entry) => (entry.notes.length > 0 ? formatChangeLabel(entry.change) : []));
    if (isDraft && unnamed.length > 0)
      reporter.warn(`The section for ${release.tag} lacks the notes of ${unnamed.join(', ')}.`);
    return `Left ${path} unchanged: line ${existing.line} already starts a section for ${release.tag}.`;
  }
  if (isDraft && notes.length + folded.entries.length === 0)
    return `Left ${path} unchanged: there are no changes since ${release.since ?? 'the first commit'}.`;

  const text = insertSection(changelog, release, markdown);
  try {
    if (existsSync(path)) accessSync(path, constants.W_OK);
    await replaceFile(path, Buffer.from(text));
  } catch (error) {
    throw new MergebookError(`Cannot write ${path}: ${(error as Error).message}`);
  }
  if (release.section?.isProvisional && hasUnreleasedEntries(changelog))
    reporter.warn(`The entries under "Unreleased" in ${path} are now also in ${release.tag}. Delete the old ones.`);
  return `Added ${release.tag} to ${path}.`;
}
