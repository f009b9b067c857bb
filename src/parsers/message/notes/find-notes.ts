import { LIST_ITEM, type Block } from '../body/blocks.ts';
import { NOTE_INFO, type Fence } from '../body/fences.ts';
import type { MessageNote } from '../message.ts';
import { isActionRequiredType } from './action-required.ts';
import { getKindsForType } from './conventional-commit.ts';
import { classifyNoteText, type NoteText } from './note.ts';
import { splitPrefixedNotes } from './prefixed-notes.ts';

/** The blocks from `start` (inclusive) to `end` (exclusive) that contain a note. */
export interface NoteRange extends NoteText {
  /** `bug` for `release-note:bug`, `none` for `release-note-none`. */
  type: string;
  start: number;
  end: number;
}

const TYPE_AND_TEXT = /^(?:[-_:]([\w-]*)|\\)?\s*(.*)$/;
const LANGUAGE = /^(?:text|txt|markdown|md|plain(?:text)?|release)$/i;
/** Text under the heading that is a comment on the note, or a link to another project's notes. */
const NOTE_COMMENTARY = /\brelease[- ]?notes?\b|^<[a-z]|^\S+:\/\/\S+$|^\(.*\)$|^(?:covered|included|see|same as)\b/i;
const NEGATION = /^(?!.*\bnot sure\b).*(?:\bno|\bnot|n't)\b/i;
const TRAILER =
  /^(?:[A-Z]\w*(?:-\w+)+|Epic|Changelog|BREAKING CHANGE): |^(?:fix(?:es)?|closes|resolves|refs?|x-?ref):? ?(?:#\d|http)/i;

function parseFencedNote({ info, lines }: Fence, start: number): NoteRange {
  const noteInfo = NOTE_INFO.exec(info)?.[0];
  const [, type = '', text = ''] = noteInfo
    ? (TYPE_AND_TEXT.exec(info.slice(noteInfo.length)) ?? [])
    : ['', '', LANGUAGE.test(info) ? '' : info];
  const noteText = classifyNoteText([text, ...lines].join('\n'));
  const hasNoneType = type.toLowerCase() === 'none' && noteText.noteStatus === 'missing';
  return { ...noteText, ...(hasNoneType && { noteStatus: 'none' }), type: type.toLowerCase(), start, end: start + 1 };
}

/** Parses the paragraph at `start` and any list that follows it. */
function parsePlainNote(blocks: Block[], start: number): NoteRange | null {
  const lines: string[] = [];
  let end = start;
  for (let block = blocks[end]; block; block = blocks[++end]) {
    const continuesAsList = block.kind === 'blank' && LIST_ITEM.test(blocks[end + 1]?.text ?? '');
    if (!continuesAsList && (block.kind !== 'prose' || TRAILER.test(block.text))) break;
    lines.push(block.text);
    if (end === start && classifyNoteText(block.text).noteStatus === 'none') {
      return { note: null, noteStatus: 'none', type: '', start, end: start + 1 };
    }
  }
  const text = lines.join('\n').trim();
  if (!NOTE_COMMENTARY.test(text)) return { ...classifyNoteText(text), type: '', start, end };
  return NEGATION.test(text.slice(0, 200)) && !text.startsWith('<')
    ? { note: null, noteStatus: 'none', type: '', start, end }
    : null;
}

/** Finds note fences and text under a "Release note" heading. Plain text is used only if every fence is empty. */
export function findNotes(blocks: Block[]): NoteRange[] {
  const fenced: NoteRange[] = [];
  const plain: NoteRange[] = [];
  let underHeading = false;
  for (const [index, block] of blocks.entries()) {
    if (block.kind === 'fence' && (NOTE_INFO.test(block.info) || (underHeading && block.info !== 'docs'))) {
      fenced.push(parseFencedNote(block, index));
    } else if (block.kind === 'prose' && underHeading) {
      const range = parsePlainNote(blocks, index);
      if (range) plain.push(range);
    }
    if (block.kind === 'heading') underHeading = block.role === 'note';
    else if (block.kind !== 'blank' && block.kind !== 'boilerplate') underHeading = false;
  }
  if (fenced.some((range) => range.noteStatus !== 'missing')) return fenced;
  return [...fenced, ...plain].sort((a, b) => a.start - b.start);
}

/** Returns the separate notes of `ranges`: one per prefixed line, or per fence if several fences have a type. */
export function splitExplicitNotes(ranges: NoteRange[]): MessageNote[] {
  const stated = new Map(ranges.flatMap(({ note, type }) => (note === null ? [] : [[note, type]])));
  const prefixed = splitPrefixedNotes([...stated.keys()].join('\n\n'));
  if (prefixed.length > 0 || stated.size < 2 || stated.values().some((type) => type === '')) return prefixed;
  return [...stated].map(([text, type]) => ({
    text,
    kinds: getKindsForType(type),
    area: null,
    actionRequired: isActionRequiredType(type),
    security: type === 'security',
  }));
}

export function joinNotes(notes: NoteText[]): NoteText {
  const texts = new Set(notes.flatMap((range) => range.note ?? []));
  if (texts.size > 0) return { note: [...texts].join('\n\n'), noteStatus: 'note' };
  return { note: null, noteStatus: notes.some((range) => range.noteStatus === 'none') ? 'none' : 'missing' };
}
