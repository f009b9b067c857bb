import { cleanText } from '../../markdown/clean-text.ts';
import { parseBlocks, type Block } from '../../parsers/message/body/blocks.ts';
import { parseCommands } from '../../parsers/message/body/commands.ts';
import { NOTE_INFO } from '../../parsers/message/body/fences.ts';
import { parseHeading } from '../../parsers/message/body/template.ts';
import { getKindsForType } from '../../parsers/message/notes/conventional-commit.ts';
import { findNotes, type NoteRange } from '../../parsers/message/notes/find-notes.ts';
import { findLineNumber, findPlaceholder } from './placeholder.ts';
import type { Findings, NameUse, Problem, TextOrigin } from './problem.ts';

export const WRITE_NOTE_FIX = 'Write what changes for users, or NONE if nothing does.';

/** The types of `release-note:TYPE` that name no kind. */
const NON_KIND_TYPE = /^(?:|none|note|security|action-required|breaking.*|new-.+)$/;

/** Locating a finding scans the message, so their number is bounded. */
const MAX_FINDING_COUNT = 50;

export interface MessageFindings extends Findings {
  /** An empty block is a problem only if nothing else provides the note. */
  emptyBlocks: Problem[];
}

const opensNote = (line: string): boolean =>
  NOTE_INFO.test(/^\s*(?:```+|~~~+)\s*(.*)/.exec(line)?.[1] ?? '') || parseHeading(line)?.heading.role === 'note';

/** Returns the note as typed, including the placeholders that `findNotes` discards. */
function getRawNote(blocks: Block[], { start, end, note }: NoteRange): string {
  const lines = blocks.slice(start, end).flatMap((block) => (block.kind === 'fence' ? block.lines : block.text));
  return note ?? lines.join('\n');
}

/** Finds the unusable notes and the stated names in a commit message or a pull request description. */
export function checkMessage(source: string, origin: TextOrigin, templateLines: Set<string>): MessageFindings {
  const text = cleanText(source);
  const blocks = parseBlocks(text);
  const findings: MessageFindings = { problems: [], nameUses: [], emptyBlocks: [] };

  let line = (findLineNumber(text, opensNote) ?? 1) - 1;
  for (const range of findNotes(blocks).slice(0, MAX_FINDING_COUNT)) {
    const [firstLine = ''] = blocks[range.start]?.text.split('\n', 1) ?? [];
    line = findLineNumber(text, (candidate) => candidate.includes(firstLine.trim()), line + 1) ?? Math.max(line, 1);
    const placeholder = range.noteStatus === 'none' ? null : findPlaceholder(getRawNote(blocks, range), templateLines);
    if (placeholder) {
      const placeholderLine = findLineNumber(text, (candidate) => candidate.includes(placeholder.text), line) ?? line;
      findings.problems.push({ ...origin, line: placeholderLine, message: placeholder.message, fix: WRITE_NOTE_FIX });
    } else if (range.noteStatus === 'missing') {
      findings.emptyBlocks.push({ ...origin, line, message: 'The release note is empty.', fix: WRITE_NOTE_FIX });
    }
    if (!NON_KIND_TYPE.test(range.type) && getKindsForType(range.type).length === 0)
      findings.nameUses.push({ ...origin, line, facet: 'kind', value: range.type });
  }

  const commands = parseCommands(blocks.flatMap((block) => (block.kind === 'command' ? block.text : [])));
  for (const facet of ['kind', 'sig'] as const) {
    const toNameUse = (value: string): NameUse => {
      const statesValue = (candidate: string): boolean =>
        parseCommands([candidate.trim()])[`${facet}s`].includes(value);
      return { ...origin, line: findLineNumber(text, statesValue) ?? 1, facet, value };
    };
    findings.nameUses.push(...commands[`${facet}s`].slice(0, MAX_FINDING_COUNT).map(toNameUse));
  }
  return findings;
}
