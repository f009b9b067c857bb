import { noteRequiresAction } from './action-required.ts';
import { cleanText } from '../../../markdown/clean-text.ts';
import { stripHtmlComments } from '../body/line-reader.ts';
import type { Message, MessageNote } from '../message.ts';
import { splitPrefixedNotes } from './prefixed-notes.ts';
import { detectSecurityFix } from './security.ts';

export type NoteText = Pick<Message, 'note' | 'noteStatus'>;
export type ParsedNote = NoteText & Pick<Message, 'notes' | 'actionRequired' | 'security' | 'cves'>;

/** Matched against letters and digits only. `no[enrt]{0,3}` covers NONE and its typos. */
const NONE_TEXT =
  /^(?:releasenotes?)?(?:no[enrt]{0,3}|(?:none)+|na|nil|nope|nothing|notapplicable|no(?:ne|t)(?:needed|required|necessary)|no(?:release)?notes?(?:is)?(?:needed|required|necessary)?|nouser(?:facing|visible)changes?)$/;
const NONE_WITH_REASON = /^(?:(?:NONE|N\/A)(?:[,.;] | [-–—] ).*|(?:NONE|[Nn]one|N\/A) \(.*\)\.?)$/;
const PLACEHOLDER_TEXT = /^(?:|todo|tbd|releasenotes?|(?:your|enter|write|add)\w{0,30}notes?here)$/;
const TEMPLATE_INSTRUCTIONS =
  /^(?:\* (?:Use the release-note-\* labels|Clear this block|Enter your extended release note).*|-OR- *)$|^\/release-note (?=\S)/gm;
const MAX_PLACEHOLDER_LENGTH = 200;

function dedent(text: string): string {
  const lines = text.split('\n');
  const indent = lines.reduce((min, line) => (line.trim() ? Math.min(min, line.search(/\S/)) : min), Infinity);
  return lines
    .map((line) => line.slice(indent))
    .join('\n')
    .trim();
}

/** Classifies `text` as a note, NONE or missing. `text` must already be cleaned. */
export function classifyNoteText(text: string): NoteText {
  const note = dedent(stripHtmlComments(text).replace(TEMPLATE_INSTRUCTIONS, ''));
  if (note.length <= MAX_PLACEHOLDER_LENGTH) {
    const letters = note.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
    if (PLACEHOLDER_TEXT.test(letters)) return { note: null, noteStatus: 'missing' };
    if (NONE_TEXT.test(letters) || NONE_WITH_REASON.test(note)) return { note: null, noteStatus: 'none' };
  }
  return { note, noteStatus: 'note' };
}

export const joinNoteTexts = (notes: MessageNote[]): string => notes.map(({ text }) => text).join('\n\n');

/** Parses the value of an explicit note field. */
export function parseNote(text: string): ParsedNote {
  const { note, noteStatus } = classifyNoteText(cleanText(text));
  const notes = splitPrefixedNotes(note ?? '');
  return {
    note: joinNoteTexts(notes) || note,
    noteStatus,
    notes,
    actionRequired: noteRequiresAction(note ?? ''),
    ...detectSecurityFix([note ?? '']),
  };
}
