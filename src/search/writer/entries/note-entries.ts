import type { HistoryIndex } from '../../../history/history-index.ts';
import { UNCATEGORIZED } from '../../../history/notes/entries/group-entries.ts';
import { getCoveredPrereleases } from '../../../history/notes/section-notes.ts';
import { markdownToPlainText } from '../../../markdown/plain-text.ts';
import type { History } from '../../../model/history.ts';
import type { Note } from '../../../model/note.ts';
import type { Release } from '../../../model/release.ts';
import { UNRELEASED } from '../../format.ts';
import type { IndexKey, ResultUrls, StandaloneEntry } from './entry.ts';

/** Returns the keys that `note` gives to its changes, or to its own document if it has none. */
export function getNoteKeys({ sigs, kinds, area, actionRequired, advisoryIds }: Note): IndexKey[] {
  const keys: IndexKey[] = [['flag', 'note']];
  for (const sig of sigs) keys.push(['sig', sig]);
  for (const kind of kinds) keys.push(['kind', kind]);
  for (const id of advisoryIds) keys.push(['advisory', id]);
  if (area !== null) keys.push(['area', area]);
  if (actionRequired) keys.push(['flag', 'action']);
  return keys;
}

function createNoteEntry(note: Note, release: Release | null, urls: ResultUrls): StandaloneEntry {
  const { security, actionRequired, authors, references } = note;
  const date = release?.date ?? null;
  return {
    document: {
      url: `${release ? urls.release(release.tag) : urls.to(`releases/${UNRELEASED}/`)}#${note.id}`,
      subject: 'Note',
      note: markdownToPlainText(note.text),
      title: '',
      description: '',
      releases: release?.tag ?? 'Unreleased',
      ...(date !== null && { date: date.slice(0, 10) }),
      ...(security && { security }),
      ...(actionRequired && { actionRequired }),
    },
    date: release ? date : '9999-01-01T00:00:00Z',
    isPage: false,
    keys: [
      ...getNoteKeys(note.kinds.length > 0 ? note : { ...note, kinds: [UNCATEGORIZED.id] }),
      ['release', release?.tag ?? UNRELEASED],
      ...authors.map((author): IndexKey => ['author', author.replace(/^@/, '')]),
      ...references.map((reference): IndexKey => ['cites', reference]),
    ],
  };
}

/** Returns an entry for each note without a change. A final release stands for its prereleases' copies of a note. */
export function createNoteEntries(
  { releases, unreleasedSection }: History,
  index: HistoryIndex,
  urls: ResultUrls,
): StandaloneEntry[] {
  const finalsByPrerelease = new Map(
    releases.flatMap((final) => getCoveredPrereleases(index, final).map((prerelease) => [prerelease, final] as const)),
  );
  const entriesByWording = new Map<string, StandaloneEntry>();
  for (const release of [null, ...releases.toReversed()]) {
    const final = release && finalsByPrerelease.get(release);
    for (const note of (release ? release.section : unreleasedSection)?.notes ?? []) {
      if (index.getChanges(note.changes).length > 0) continue;
      const wording = `${(final ?? release)?.tag ?? ''} ${note.text}`;
      const { keys } = entriesByWording.getOrInsertComputed(wording, () =>
        createNoteEntry(note, final ?? release, urls),
      );
      if (final) keys.push(['release', release.tag]);
    }
  }
  return [...entriesByWording.values()].reverse();
}
