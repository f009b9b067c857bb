import { readPrefixes } from '../../changelog/entries/prefixes.ts';
import { ROOT_CONTEXT } from '../../changelog/labels.ts';
import type { MessageNote } from '../message.ts';

/** Upper case only, because `[test] x` or `[docs] x` names an area. */
const PREFIX = /^(?:[-*] )?((?:\[[A-Z]{3,20}\] ?){1,4}):? *(?=\S)/;
const NOTE_BOUNDARY = /\n+(?=(?:[-*] )?\[[A-Z]{3,20}\])/;

/** Parses a note that starts with a prefix such as `[BUGFIX]`. Returns null unless it gives a kind or a flag. */
export function parsePrefixedNote(text: string): MessageNote | null {
  const [prefix, labels] = PREFIX.exec(text) ?? [];
  if (!prefix || !labels) return null;
  const { text: unknownLabels, context } = readPrefixes(labels.replace(/\] ?/g, '] '), ROOT_CONTEXT);
  const { kind, actionRequired, security } = context;
  if (kind === null && !actionRequired && !security) return null;
  const kinds = kind === null ? [] : [kind];
  return { text: unknownLabels + text.slice(prefix.length), kinds, area: null, actionRequired, security };
}

/** Returns one note per prefixed line of `text`, or none if `text` does not start with a prefix. */
export function splitPrefixedNotes(text: string): MessageNote[] {
  if (!PREFIX.test(text)) return [];
  const notes: MessageNote[] = [];
  for (const part of text.split(NOTE_BOUNDARY)) {
    const [note, previous] = [parsePrefixedNote(part), notes.at(-1)];
    if (note) notes.push(note);
    else if (previous) previous.text += `\n${part}`;
    else return [];
  }
  return notes;
}
