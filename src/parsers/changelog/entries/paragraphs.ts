import { findFenceEnd, getIndent, isBlank, LIST_MARKER, opensFence } from '../lines.ts';
import type { SourceLine } from '../types.ts';
import { FINAL_REFERENCE } from './references.ts';

export interface Segment {
  text: string;
  /** False for code and blank lines, which hold no references. */
  isProse: boolean;
}

const LINE_BLOCK = /^ *(?:[>|]|#{1,6} |<\/?(?:details|summary|div|table)|[-=]{3,} *$)/;
const SUFFIX_LENGTH = 240;

/** Joins the soft-wrapped lines of each paragraph, since a note's line break is rendered as a hard one. */
export function unwrapParagraphs(lines: SourceLine[]): Segment[] {
  const segments: Segment[] = [];
  let fenceEnd = 0;
  let isOpen = false;
  for (const [index, line] of lines.entries()) {
    const { text } = line;
    const previous = segments.at(-1);
    if (index >= fenceEnd && opensFence(text)) fenceEnd = findFenceEnd(lines, index);
    const isItem = LIST_MARKER.test(text);
    if (index < fenceEnd || isBlank(line) || (index > 0 && !isOpen && !isItem && getIndent(text) >= 4)) {
      if (index < fenceEnd || !isBlank(line) || previous?.text) segments.push({ text: text.trimEnd(), isProse: false });
      isOpen = false;
      continue;
    }
    const isLineBlock = LINE_BLOCK.test(text);
    // A reference ends an entry's summary, if the next line starts a sentence.
    const followsSummary =
      segments.length === 1 &&
      /^ *\p{Lu}\p{Ll}/u.test(text) &&
      FINAL_REFERENCE.test(lines[index - 1]?.text.slice(-SUFFIX_LENGTH).trimEnd() ?? '');
    if (isOpen && previous && !followsSummary && !isItem && !isLineBlock) previous.text += ` ${text.trim()}`;
    else segments.push({ text: text.trimEnd(), isProse: true });
    isOpen = !isLineBlock && !text.endsWith('  ') && !text.endsWith('\\');
  }
  return segments;
}

/** Removes the `role:` targets of Sphinx references, which are no URLs. */
export const removeRoleTargets = (text: string): string => text.replace(/\[([^[\]]*)\]\(role:[^()]*\)/g, '$1');

export const joinSegments = (segments: Segment[]): string =>
  segments
    .map(({ text }) => text)
    .join('\n')
    .trim();

/** Markdown for prose that is no entry, and so keeps its references. */
export const formatProse = (lines: SourceLine[]): string => removeRoleTargets(joinSegments(unwrapParagraphs(lines)));
