import { parseBlocks, type Block } from './body/blocks.ts';
import { cleanText } from '../../markdown/clean-text.ts';
import { renderDescription } from './body/description.ts';
import { extractMetadata } from './metadata.ts';
import type { CommitText } from './notes/commit-notes.ts';
import { parseBackportTitle } from './references/backport-title.ts';
import { findNotes, type NoteRange } from './notes/find-notes.ts';
import type { Message, MessageContext } from './message.ts';
import { restoreTruncatedTitle, splitMessage, type MessageParts } from './split-message.ts';
import { countMergeBlocks } from './body/dump-boundary.ts';

/** In characters. Only the head and tail of a longer body are parsed, since they contain the notes and commands. */
export const MAX_BODY_LENGTH = 256 * 1024;
const HEAD_TAIL_LENGTH = 32 * 1024;

function blankNoteBlocks(blocks: Block[], noteRanges: NoteRange[]): Block[] {
  const rest = [...blocks];
  for (const { start, end } of noteRanges) rest.fill({ kind: 'blank', text: '' }, start, end);
  return rest;
}

function parseCommitText(message: string): CommitText {
  const { title, body } = splitMessage(cleanText(message.slice(0, HEAD_TAIL_LENGTH).toWellFormed()));
  return { subject: parseBackportTitle(title).text, blocks: parseBlocks(body) };
}

function parseParts(
  parts: MessageParts,
  context: MessageContext,
  mayHaveTrailingCommits: boolean,
  innerMessages: string[] = [],
): Message {
  const { body } = parts;
  const shortened = body.length > MAX_BODY_LENGTH;
  const head = shortened
    ? body
        .slice(0, HEAD_TAIL_LENGTH)
        .replace(/#\d{1,9}$/, '')
        .toWellFormed()
    : body;
  const tail = shortened && !mayHaveTrailingCommits ? body.slice(-HEAD_TAIL_LENGTH).replace(/^.*/, '') : null;
  const allBlocks = tail === null ? parseBlocks(head) : [...parseBlocks(head), ...parseBlocks(tail)];

  const trailingBlocks = mayHaveTrailingCommits ? allBlocks.splice(countMergeBlocks(allBlocks)) : [];
  const noteRanges = findNotes(allBlocks);
  const blocks = blankNoteBlocks(allBlocks, noteRanges);
  return {
    ...extractMetadata(parts, blocks, noteRanges, context, innerMessages.map(parseCommitText)),
    description: shortened && trailingBlocks.length === 0 ? head.trim() : renderDescription(blocks),
    unattributed: renderDescription(trailingBlocks),
    shortened,
  };
}

/**
 * Parses a commit message. If it merges several pull requests, `pr` selects the section to parse.
 * `innerMessages` are those of other commits of the change, whose notes are added.
 */
export function parseMessage(message: string, context: MessageContext, pr?: number, innerMessages?: string[]): Message {
  return parseParts(
    splitMessage(cleanText(message), pr, context.hasSeparateIssueNumbers),
    context,
    false,
    innerMessages,
  );
}

/** Parses a message from a dump without hashes, which may lack its subject and include the text of later commits. */
export function parseDumpedMessage(message: string, context: MessageContext): Message {
  return parseParts(splitMessage(cleanText(message)), context, true);
}

/** Parses the title, body and branch of a pull request. */
export function parsePullRequest(
  pullRequest: { title?: string; body: string; branch?: string },
  context: MessageContext,
): Message {
  const { title = '', body, branch = null } = pullRequest;
  const texts = restoreTruncatedTitle(cleanText(title).replaceAll('\n', ' ').trim(), cleanText(body));
  return parseParts({ ...texts, branch, batch: [], isSquash: false, isHashNumberAnIssue: false }, context, false);
}
