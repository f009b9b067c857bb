import { getFirstLine } from './header.ts';

/** A commit that the body of a squash merge lists. */
export interface ListedCommit {
  subject: string;
  body: string;
}

/** Returns the `* subject` items in `text`, each with the text up to the next item. */
export function findListedCommits(text: string): ListedCommit[] {
  return text
    .split(/^\* /m)
    .slice(1)
    .map((item) => ({ subject: getFirstLine(item), body: item.replace(/^.*/, '') }));
}
