import { parseBlocks } from './body/blocks.ts';
import { cleanText } from '../../markdown/clean-text.ts';
import { findNotes } from './notes/find-notes.ts';
import { splitMessage } from './split-message.ts';

/** Keeps only letters, digits, `#` and `/`, because dumps lose spaces and gain typographic quotes. */
const normalizeText = (text: string): string => text.normalize().replace(/[^\p{L}\p{N}#/]+/gu, '');

export interface Fingerprint {
  /** The batch and the normalized title. */
  titleKey: string;
  /** The normalized non-empty lines of the body. */
  lines: string[];
  /** The number of leading `lines` that certainly belong to the merge and not to a following commit. */
  certainLineCount: number;
}

export function computeFingerprint(message: string): Fingerprint {
  const { title, batch, body } = splitMessage(cleanText(message));
  const blocks = parseBlocks(body);
  const getNormalizedLines = (end: number): string[] =>
    blocks
      .slice(0, end)
      .flatMap(({ text }) => text.split('\n'))
      .map(normalizeText)
      .filter(Boolean);
  const lines = getNormalizedLines(blocks.length);
  const noteEnd = findNotes(blocks)[0]?.end;
  // Backports of one change share a title, so include the line that repeats the PR number and names the branch.
  const prReference = /#\d+/.exec(title)?.[0];
  const repeatsNumber = prReference !== undefined && lines[0]?.includes(prReference) === true;
  const certainLineCount = noteEnd === undefined ? Number(repeatsNumber) : getNormalizedLines(noteEnd).length;
  return { titleKey: buildTitleKey(title, batch), lines, certainLineCount };
}

const buildTitleKey = (title: string, batch: number[]): string => `${batch.join()}:${normalizeText(title)}`;

/** Equals `computeFingerprint(message).titleKey`, without parsing the body. */
export function computeTitleKey(message: string): string {
  const { title, batch } = splitMessage(cleanText(message));
  return buildTitleKey(title, batch);
}
