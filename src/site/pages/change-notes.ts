import type { ElementContent } from 'hast';
import { splitWords } from '../../history/notes/redact.ts';
import { createNoteLookup, type LocatedNote } from '../../history/notes/section-notes.ts';
import type { Change } from '../../model/change.ts';
import { memoizePerSite } from '../memoize-per-site.ts';
import type { SiteHistory } from '../site.ts';

/** The notes on the page of a change. */
export interface ChangeNotes {
  /** What sections say about the change. */
  published: { nodes: ElementContent[]; location: LocatedNote }[];
  /** The notes of `noteFrom` that `published` does not repeat. */
  own: ElementContent[][];
}

const getNoteLookup = memoizePerSite(({ index, unreleasedSection }) =>
  createNoteLookup(index, unreleasedSection?.notes),
);

const getWording = (text: string): string => splitWords(text).join(' ');

/** Returns the section notes of the highest release of each series, preferring those that name `change` itself. */
function getPublishedNotes(site: SiteHistory, change: Change): LocatedNote[] {
  const related = getNoteLookup(site)(change);
  const direct = related.filter(({ note }) => note.changes.includes(change.id));
  const notesBySeries = Map.groupBy(direct.length > 0 ? direct : related, ({ release }) => release?.series);
  const latest = [...notesBySeries.values()].flatMap((notes) =>
    notes.filter(({ release }) => release === notes.at(-1)?.release),
  );
  return [...Map.groupBy(latest, ({ note }) => note.text).values()].flatMap((notes) => notes.slice(0, 1));
}

export function compileChangeNotes(site: SiteHistory, change: Change): ChangeNotes {
  const published = getPublishedNotes(site, change);
  const wordings = new Set(published.map(({ note }) => getWording(note.text)));
  const ownTexts = site.index.getChanges(change.noteFrom).flatMap(({ notes, note }) =>
    notes
      // A note that the change took from a section is among `published`, perhaps in another release's wording.
      .filter(({ source }) => published.length === 0 || (source !== 'changelog' && source !== 'github'))
      .map(({ text }) => text ?? note ?? ''),
  );
  return {
    published: published.map((location) => ({ nodes: site.compileText(location.note.text), location })),
    own: [...new Set(ownTexts)]
      .filter((text) => wordings.size === 0 || !wordings.has(getWording(text)))
      .map(site.compileText),
  };
}
