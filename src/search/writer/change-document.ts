import type { HistoryIndex } from '../../history/history-index.ts';
import { findFirstReleases } from '../../history/releases/first-releases.ts';
import type { Change } from '../../model/change.ts';
import type { ChangeEntry } from './entries/entry.ts';
import type { SearchDocument } from '../format.ts';

function formatReleaseTags(index: HistoryIndex, change: Change): string {
  const tags = findFirstReleases(index, change).map(({ release, revertedIn }) =>
    revertedIn ? `${release.tag} (reverted in ${revertedIn.tag})` : release.tag,
  );
  return tags.join(', ') || (change.unreleasedOn.length > 0 && !change.reverted ? 'Unreleased' : '');
}

export function createChangeDocument(
  index: HistoryIndex,
  { change, texts, sectionNotes, backportOriginals }: ChangeEntry,
  url: string,
): SearchDocument {
  const { id, pr, author, authorIsLogin, date, reverted } = change;
  const security = change.security || sectionNotes.some((note) => note.security);
  const actionRequired = change.actionRequired || sectionNotes.some((note) => note.actionRequired);
  return {
    url,
    subject: { id, pr, author, authorIsLogin },
    ...texts,
    releases: formatReleaseTags(index, change),
    ...(date !== null && { date: date.slice(0, 10) }),
    ...(backportOriginals.length > 0 && {
      backportOf: backportOriginals.map((original) => ({ id: original.id, pr: original.pr })),
    }),
    ...(security && { security }),
    ...(actionRequired && { actionRequired }),
    ...(reverted && { reverted }),
  };
}
