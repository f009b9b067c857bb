import { cleanText } from '../markdown/clean-text.ts';
import { parseHeader } from '../parsers/message/header.ts';
import { QUEUE_LINE } from '../parsers/message/split-message.ts';
import { MergebookError } from '../model/errors.ts';
import { splitMergeMessages } from '../parsers/dump/split-merge-messages.ts';
import { parseGitLog } from '../parsers/dump/parse-git-log.ts';
import { readText } from './files/read-text.ts';
import type { SourceRecord } from './source-record.ts';

const LIMIT_IN_MEGABYTES = 200;

/** The merges in a text file of commit messages. Only those from the output of `git log` have a `commit`. */
export async function readDump(file: string): Promise<SourceRecord[]> {
  const name = file === '-' ? 'Standard input' : file;
  const text = cleanText(await readText(file, LIMIT_IN_MEGABYTES)).normalize();
  // A dump that was copied from a terminal or a web page has padded lines and no-break spaces.
  const lines = text.split('\n').map((line) => line.trimEnd().replaceAll('\u00a0', ' '));
  const logged = parseGitLog(lines);
  // A log indents its messages. After a merge at the margin, what looks like a log is a quotation.
  const isLog = logged[0] !== undefined && splitMergeMessages(lines.slice(0, logged[0].line - 1)).length === 0;
  const merges = isLog
    ? logged.filter(({ message }) => parseHeader(message) ?? QUEUE_LINE.test(message))
    : splitMergeMessages(lines);
  if (merges.length === 0) {
    throw new MergebookError(
      `${name} has no merge in it. A message dump holds the messages of merged pull requests, as \`git log\` prints ` +
        'them. To include commits that are no merges, give the repository itself.',
    );
  }
  return merges.map(({ line, ...merge }) => {
    const pr = parseHeader(merge.message)?.pr;
    return { origin: 'dump', location: `${name}:${line}`, ...merge, ...(pr !== undefined && { pr }) };
  });
}
