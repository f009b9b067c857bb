import type { LineReader } from './line-reader.ts';

export interface Fence {
  kind: 'fence';
  /** The info string after the opening marker: `yaml`, `release-note:bug`. */
  info: string;
  lines: string[];
  /** The source text, with a closing marker added if it is missing. */
  text: string;
}

const OPENING_FENCE = /^[ \t]*(`{3,}(?!`)|~{3,}(?!~))(.*)$/;
/** The start of a note fence's info string, before its type or inline text. */
export const NOTE_INFO = /^\/?(?:dev(?:el)?[-_ ])?release[-_ ]?notes?/i;

function parseOpeningFence(line: string): { marker: string; info: string } | null {
  const [, marker, info = ''] = OPENING_FENCE.exec(line) ?? [];
  return marker ? { marker, info: info.trim() } : null;
}

function stripClosingFence(line: string, marker: string): string {
  let end = line.length;
  while (line[end - 1] === marker[0]) end--;
  return line.slice(0, end);
}

/** Returns the line count of the first paragraph, where an unclosed note ends. */
function countFirstParagraphLines(lines: string[]): number {
  const start = lines.findIndex((line) => line.trim() !== '');
  const end = lines.findIndex((line, index) => index > start && /^(?:\s*$|\/[a-z-]+(?: |$))/.test(line));
  return end < 0 ? lines.length : end;
}

/**
 * Reads the fenced block that `openingLine` starts, or returns null. Unlike in CommonMark, a note fence may close at
 * the end of a text line or contain a nested fence, and it terminates a preceding unclosed fence.
 */
export function readFence(openingLine: string, reader: LineReader, underNoteHeading: boolean): Fence | null {
  const open = parseOpeningFence(openingLine);
  if (!open) return null;
  const { marker, info } = open;
  if (info.endsWith(marker))
    return { kind: 'fence', info: stripClosingFence(info, marker).trim(), lines: [], text: openingLine };
  if (marker.startsWith('`') && info.includes('`') && !NOTE_INFO.test(info)) return null;

  const isNote = underNoteHeading || NOTE_INFO.test(info);
  const lines: string[] = [];
  const buildFence = (): Fence => {
    const closingFence = openingLine.slice(0, openingLine.indexOf(marker)) + marker;
    return { kind: 'fence', info, lines, text: [openingLine, ...lines, closingFence].join('\n') };
  };
  let inNestedFence = false;
  while (!reader.done) {
    const line = reader.readRawLine();
    const inner = line.includes(marker) ? parseOpeningFence(line) : null;
    if (inner?.marker === marker && NOTE_INFO.test(inner.info)) {
      reader.unread([line]);
      break;
    }
    if (inner?.info === '' && !inNestedFence) return buildFence();
    if (isNote && inner) inNestedFence = /^\w+$/.test(inner.info);
    else if (isNote && line.trimEnd().endsWith(marker) && line.split(marker).length === 2) {
      lines.push(stripClosingFence(line.trimEnd(), marker));
      return buildFence();
    }
    lines.push(line);
  }
  if (isNote) {
    // The note is unclosed, so a marker that closed a nested fence actually closed the note.
    const closingFence = lines.findIndex((line) => line.trim() === marker);
    reader.unread(
      closingFence < 0 ? lines.splice(countFirstParagraphLines(lines)) : lines.splice(closingFence).slice(1),
    );
  }
  return buildFence();
}
