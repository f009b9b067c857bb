import type { Block } from '../body/blocks.ts';
import type { MessageNote } from '../message.ts';
import { isLabelledActionRequired } from './action-required.ts';
import { isInternal, parseConventionalCommit } from './conventional-commit.ts';
import { parsePrefixedNote } from './prefixed-notes.ts';

/** The subject of a commit and the body that follows it. */
export interface CommitText {
  subject: string;
  blocks: Block[];
}

const BREAKING_FOOTER = /^BREAKING[ -]CHANGES?:\s*/;
/** The next footer, or the line with which GitHub ends a squash's commit list. */
const FOOTER_END =
  /^(?:[A-Z]\w*(?:-\w+)+: |(?:[Rr]efs?|[Ff]ix(?:es)?|[Cc]loses|[Rr]esolves|PR Close):? +\S*(?:#\d|:\/\/|\d$)|Changelog: |DEPRECATED:|\(cherry picked |-{5,}$)/;
/** Keeps the notes of a squash that lists very many commits within bounds. Breaking changes are exempt. */
const MAX_LISTED_NOTES = 100;

/** Returns the text of the `BREAKING CHANGE:` footers in `blocks`. Each extends to the next footer or heading. */
function findBreakingFooters(blocks: Block[]): string {
  const lines: string[] = [];
  let isInFooter = false;
  for (const { kind, text } of blocks) {
    if (kind === 'prose' && BREAKING_FOOTER.test(text)) {
      isInFooter = isLabelledActionRequired(text) || text.replace(BREAKING_FOOTER, '') === '';
      if (isInFooter) lines.push('', text.replace(BREAKING_FOOTER, ''));
      continue;
    }
    isInFooter &&= !['heading', 'boilerplate', 'command'].includes(kind) && !FOOTER_END.test(text);
    if (isInFooter) lines.push(text);
  }
  return lines.join('\n').trim();
}

/** Returns the note that a commit's subject and footer state, or null if the subject has no type and nothing breaks. */
function parseCommitNote({ subject, blocks }: CommitText): MessageNote | null {
  const footer = findBreakingFooters(blocks);
  const note = parseConventionalCommit(subject) ?? parsePrefixedNote(subject);
  if (footer === '') return note;
  const { text = subject, kinds = [], area = null, security = false } = note ?? {};
  return { text: `${text}\n\n${footer}`.trim(), kinds, area, actionRequired: true, security };
}

/** Splits the body of a squash at its `* subject` lines. `listed` is empty unless a subject has a type. */
function splitListedCommits(blocks: Block[]): { introduction: Block[]; listed: CommitText[] } {
  const introduction: Block[] = [];
  const listed: CommitText[] = [];
  for (const block of blocks) {
    if (block.kind === 'prose' && block.text.startsWith('* '))
      listed.push({ subject: block.text.slice(2).trim(), blocks: [] });
    else (listed.at(-1)?.blocks ?? introduction).push(block);
  }
  const isCommitList = listed.some(({ subject }) => parseConventionalCommit(subject));
  return isCommitList ? { introduction, listed } : { introduction: blocks, listed: [] };
}

/** Drops repeated notes. A note with a footer replaces the one with only its subject. */
function deduplicateNotes(notes: MessageNote[]): MessageNote[] {
  const groups = Map.groupBy(notes, ({ text, area }) => `${area} ${text.split('\n', 1).join()}`);
  return [...groups.values()].flatMap((group) => {
    const breaking = group.filter(({ actionRequired }) => actionRequired);
    return (breaking.length > 0 ? breaking : group).reduce((a, b) => (b.text.length > a.text.length ? b : a));
  });
}

/**
 * Returns the note of the title, which may be internal, and the notes to announce. The commits that a squash lists
 * stand in for a title without a type if most of them have one; otherwise only their breaking changes count.
 */
export function findCommitNotes(
  message: CommitText,
  isSquash: boolean,
  innerCommits: CommitText[],
): { titleNote: MessageNote | null; notes: MessageNote[] } {
  const { introduction, listed } = splitListedCommits(isSquash ? message.blocks : []);
  const titleNote = parseCommitNote(isSquash ? { ...message, blocks: introduction } : message);
  const listedNotes = listed.flatMap((commit) => parseCommitNote(commit) ?? []);
  const replacesTitle = !titleNote && listedNotes.length * 2 > listed.length;
  const notes = [
    ...(titleNote ? [titleNote] : []),
    ...listedNotes.filter((note, index) => note.actionRequired || (replacesTitle && index < MAX_LISTED_NOTES)),
    ...innerCommits.flatMap((commit) => parseCommitNote(commit) ?? []),
  ];
  return { titleNote, notes: deduplicateNotes(notes.filter((note) => !isInternal(note))) };
}
