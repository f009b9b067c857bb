import { GITLAB_FOOTER, parseHeader } from '../message/header.ts';
import { BARE_QUEUE_LINE, QUEUE_LINE } from '../message/split-message.ts';

export interface DumpMessage {
  message: string;
  line: number;
}

const BRANCH_MERGE = /^Merge (?:remote-tracking )?branch '/;
const isQueueLine = (line: string): boolean => QUEUE_LINE.test(line) || BARE_QUEUE_LINE.test(line);
const isMergeSubject = (line: string): boolean =>
  BRANCH_MERGE.test(line) || (/^\S/.test(line) && parseHeader(line)?.style === 'merge');
/** An item of a list is one of the commits that a squash merge sums up. */
const isSquashSubject = (line: string): boolean => /^[^\s*>#-]/.test(line) && parseHeader(line)?.style === 'squash';

/** GitLab marks the end of its message, so that nothing runs on. */
function upToFooter(message: string): string {
  const footer = GITLAB_FOOTER.exec(message);
  return footer ? message.slice(0, footer.index + footer[0].length) : message;
}

/** The merges among messages that follow each other with nothing between them. Each runs on up to the next merge. */
export function splitMergeMessages(lines: string[]): DumpMessage[] {
  const starts: number[] = [];
  // In the bodies of merge commits, a line that ends in a number is far more often prose than a subject.
  const hasSubjects = !lines.some((line) => QUEUE_LINE.test(line));
  let afterSubject = false;
  for (const [index, line] of lines.entries()) {
    if (line.trim() === '') continue;
    const isSubject = isMergeSubject(line);
    if (isSubject || (!afterSubject && (isQueueLine(line) || (hasSubjects && isSquashSubject(line)))))
      starts.push(index);
    afterSubject = isSubject;
  }
  return starts
    .map((start, position) => ({
      message: upToFooter(
        lines
          .slice(start, starts[position + 1])
          .join('\n')
          .trim(),
      ),
      line: start + 1,
    }))
    .filter(({ message }) => QUEUE_LINE.test(message) || parseHeader(message));
}
