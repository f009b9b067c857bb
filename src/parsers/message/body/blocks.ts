import { isCommand } from './commands.ts';
import { readFence, type Fence } from './fences.ts';
import { LineReader } from './line-reader.ts';
import { BOT_HELP_START, isBoilerplate, parseHeading, type Heading } from './template.ts';

/** `quoted` is a quotation, `<details>` content or indented code: displayed, but not parsed for metadata. */
export interface Line {
  kind: 'prose' | 'blank' | 'quoted' | 'command' | 'boilerplate';
  text: string;
}
export type Block = Line | Heading | Fence;

const INDENTED = /^(?: {4}|\t)/;
export const LIST_ITEM = /^\s*(?:[-*+]|\d{1,3}[.)])\s/;

/** These elements contain logs, or other projects' release notes added by bots. */
const CONTAINER_START = /^<(?:details|blockquote)\b/;
const CONTAINER_END = /<\/(?:details|blockquote)>/;

function classifyLine(text: string, previous: Block | undefined): Line {
  const trimmed = text.trim();
  if (trimmed === '') return { kind: 'blank', text: '' };
  const indented = INDENTED.test(text);
  if (indented && previous?.kind !== 'prose' && !LIST_ITEM.test(text)) return { kind: 'quoted', text };
  if (isBoilerplate(trimmed)) return { kind: 'boilerplate', text };
  if (trimmed.startsWith('>')) return { kind: 'quoted', text };
  return !indented && isCommand(trimmed) ? { kind: 'command', text: trimmed } : { kind: 'prose', text };
}

/** Splits `body` into headings, fenced blocks and single lines. HTML comments are omitted. */
export function parseBlocks(body: string): Block[] {
  const blocks: Block[] = [];
  const reader = new LineReader(body);
  let underNoteHeading = false;
  const hasContainers = CONTAINER_END.test(body);
  let containerDepth = 0;
  while (!reader.done) {
    let line = reader.readVisibleLine();
    if (BOT_HELP_START.test(line)) break;
    if (hasContainers && CONTAINER_START.test(line)) containerDepth++;
    if (containerDepth > 0) {
      blocks.push(readFence(line, reader, false) ?? { kind: line.trim() ? 'quoted' : 'blank', text: line });
      if (CONTAINER_END.test(line)) containerDepth = Math.max(0, containerDepth - line.split(CONTAINER_END).length + 1);
      underNoteHeading = false;
      continue;
    }
    const parsedHeading = line === '' ? null : parseHeading(line);
    if (parsedHeading) {
      blocks.push(parsedHeading.heading);
      underNoteHeading = parsedHeading.heading.role === 'note';
      line = parsedHeading.rest;
      if (line === '') continue;
    }
    const block = readFence(line, reader, underNoteHeading) ?? classifyLine(line, blocks.at(-1));
    if (block.kind === 'prose' || block.kind === 'fence') underNoteHeading = false;
    blocks.push(block);
  }
  return blocks;
}
