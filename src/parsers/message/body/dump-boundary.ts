import type { Block } from './blocks.ts';
import { isDocsFence } from './documentation.ts';
import { findNotes } from '../notes/find-notes.ts';

const REFERENCE_LINE =
  /^(?:[-*] )?(?:(?:partially |partly )?(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?|addresses)|x?-?refs?|references?|(?:un)?blocks|see(?: also)?|related(?: to)?|part of|depends on|follow[- ]?up (?:to|of)|for|issue|cc)?[.: ]{0,3}(?:issue )?(?:(?:[\w.-]{1,100}\/[\w.-]{1,100})?#\d|https?:\/\/\S{1,200}\/(?:issues|pull)\/\d)|^\/?cc\b/i;

function belongsToMerge(block: Block): boolean {
  if (block.kind === 'prose') return REFERENCE_LINE.test(block.text);
  if (block.kind === 'heading') return block.role === 'note' || block.role === 'docs';
  return block.kind === 'fence' ? isDocsFence(block) : block.kind !== 'quoted';
}

/**
 * Returns the number of leading `blocks` that belong to the merge: through its note and the commands and references
 * directly after it. In a dump, the bodies of other commits follow without a delimiter.
 */
export function countMergeBlocks(blocks: Block[]): number {
  const noteEnds = new Map(findNotes(blocks).map(({ start, end }) => [start, end]));
  const [first = blocks.length] = noteEnds.keys();
  let length = first;
  for (let block = blocks[length]; block; block = blocks[length]) {
    const end = noteEnds.get(length);
    if (end === undefined && !belongsToMerge(block)) break;
    length = Math.max(end ?? 0, length + 1);
  }
  return length;
}
