import { basename } from 'node:path';
import { parseHeader } from '../../parsers/message/header.ts';
import { readText } from '../../sources/files/read-text.ts';
import type { SourceRecord } from '../../sources/source-record.ts';

const MAX_MEGABYTES = 1;
/** A first line that belongs to a description, so that the file has no title. */
const DESCRIPTION_START = /^\s*(?:```|~~~|<!--|#{1,6} |\*\*|\/[a-z]|release[- ]notes?\b[^:\n]{0,40}:)/i;
const SCISSORS_LINE = /^# -+ >8 -+$/m;

/** Blanks what git removes after the `commit-msg` hook, and keeps the line numbers. */
const blankGitComments = (text: string): string => (text.split(SCISSORS_LINE, 1)[0] ?? '').replace(/^#.*/gm, '');

/** Reads a commit message, or a pull request description with or without its title. `-` is standard input. */
export async function readMessageFile(file: string): Promise<SourceRecord> {
  const content = await readText(file, MAX_MEGABYTES);
  const message = basename(file) === 'COMMIT_EDITMSG' ? blankGitComments(content) : content;
  const location = file === '-' ? 'standard input' : file;
  if (DESCRIPTION_START.test(message)) return { origin: 'github', location, pullRequest: { body: message } };
  const pr = parseHeader(message)?.pr;
  return { origin: 'git', location, message, ...(pr !== undefined && { pr }) };
}
