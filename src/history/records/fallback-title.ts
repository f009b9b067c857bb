import { parseMessage } from '../../parsers/message/parse-message.ts';
import type { Change } from '../../model/change.ts';
import type { MergeCandidate } from '../graph/merge-candidates.ts';

const MAX_TITLE_LENGTH = 110;

/** Returns the first sentence of `note` as plain text, truncated at a word boundary to `MAX_TITLE_LENGTH`. */
function getTitleFromNote(note: string): string {
  const text = note
    .slice(0, MAX_TITLE_LENGTH * 8)
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/^[-*] |`|\*\*/g, '');
  const [sentence = ''] = text.split(/(?<=.{25})(?<!\b(?:e\.g|i\.e|etc))\.(?:\s|$)|\n\s*[-*\n]/, 1);
  const line = sentence.replace(/\s+/g, ' ').trim();
  return line.length > MAX_TITLE_LENGTH
    ? `${line.slice(0, MAX_TITLE_LENGTH).toWellFormed().replace(/ \S*$/, '')}…`
    : line;
}

/** Returns the title of the first non-merge commit, or `''`. Used for a merge whose message has no title. */
export function getTitleFromCommits(candidate: MergeCandidate | undefined): string {
  const firstCommit = candidate?.inner.find(({ parents }) => parents.length < 2);
  return firstCommit ? parseMessage(firstCommit.message, { repository: null }).title : '';
}

/** Returns a title for an entry of release-notes JSON, or for a change whose title was redacted. */
export const getFallbackTitle = ({ pr, id, note }: Change): string =>
  getTitleFromNote(note ?? '') || (pr === null ? `Change ${id}` : `Pull request #${pr}`);
