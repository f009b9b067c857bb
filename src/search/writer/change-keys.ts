import { UNCATEGORIZED } from '../../history/notes/entries/group-entries.ts';
import type { Change } from '../../model/change.ts';
import type { ChangeEntry } from './entries/entry.ts';
import { getNoteKeys } from './entries/note-entries.ts';
import type { InvertedIndex } from './inverted-index.ts';

const KEP_TEXT_PATTERN = /\bKEP[- #]{0,2}0*(\d+)/gi;
const KEP_URL_PATTERN = /\/(?:keps\/(?:[\w-]+\/)*|enhancements\/issues\/)0*(\d+)\b/gi;

function extractKepIds({ change, texts }: ChangeEntry): string[] {
  const links = change.documentation.map(({ url, description }) => `${description} ${url}`).join(' ');
  const text = `${links} ${texts.note} ${texts.title} ${texts.description}`;
  if (!/kep|enhancements/i.test(text)) return [];
  return [...text.matchAll(KEP_TEXT_PATTERN), ...text.matchAll(KEP_URL_PATTERN)].map(
    ([, number]) => `KEP-${number ?? ''}`,
  );
}

/** Adds the lookup and filter keys of `entry`, except its releases and identifiers, to `keys`. */
export function addChangeKeys(
  keys: InvertedIndex,
  entry: ChangeEntry,
  getDocumentId: (change: Change) => number,
): void {
  const { change, sectionNotes, backportOriginals } = entry;
  const documentId = getDocumentId(change);
  if (change.pr !== null) keys.add('pr', String(change.pr), documentId);
  // Index a backport's author only if it differs from the authors of its originals.
  if (change.author !== null && !backportOriginals.some(({ author }) => author === change.author)) {
    keys.add('author', change.author, documentId);
  }
  for (const issue of change.fixes) {
    if (backportOriginals.some(({ fixes }) => fixes.includes(issue))) continue;
    for (const result of backportOriginals.length === 1 ? backportOriginals : [change])
      keys.add('fixes', issue, getDocumentId(result));
  }
  if (backportOriginals.length > 0) return;

  for (const sig of change.sigs) keys.add('sig', sig, documentId);
  for (const kind of change.kinds) keys.add('kind', kind, documentId);
  if ([change, ...sectionNotes].every(({ kinds }) => kinds.length === 0))
    keys.add('kind', UNCATEGORIZED.id, documentId);
  for (const area of change.areas) keys.add('area', area, documentId);
  for (const { type } of change.documentation) keys.add('documentation', type, documentId);
  if (change.noteFrom.length > 0) keys.add('flag', 'note', documentId);
  if (change.actionRequired) keys.add('flag', 'action', documentId);
  for (const id of [...change.cves.map((cve) => cve.id), ...extractKepIds(entry)]) keys.add('advisory', id, documentId);
  for (const note of sectionNotes) for (const [type, value] of getNoteKeys(note)) keys.add(type, value, documentId);
}
