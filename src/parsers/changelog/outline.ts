import { findHeadingIds } from './advisories.ts';
import { type Block, getFirstLine, LABEL_DEPTH } from './blocks.ts';
import { isCategoryLabel } from './labels.ts';

/** A heading with its own blocks and its subheadings. The depth of the tree is at most `LABEL_DEPTH + 2`. */
export interface OutlineNode {
  heading: Block | null;
  blocks: Block[];
  children: OutlineNode[];
}

/** `**Bug fixes**`, `BUG FIXES:` or `Fixed:` on a line of its own. */
function isLabel(block: Block, next: Block | undefined): boolean {
  const text = getFirstLine(block);
  if (block.type !== 'paragraph' || block.lines.length > 1 || text.length > 60 || text.endsWith('.')) return false;
  const isEmphasized = /^(?:(\*\*|__)[^*]+\1:?|[A-Z][A-Z /&-]+:?)$/.test(text);
  if (next?.type !== 'item') return isEmphasized && isCategoryLabel(text);
  return isEmphasized || isCategoryLabel(text) || /^[\w/.-]+(?: [\w/.-]+)?:$/.test(text);
}

export function buildOutline(blocks: Block[]): OutlineNode {
  const root: OutlineNode = { heading: null, blocks: [], children: [] };
  const stack: OutlineNode[] = [];
  for (const [index, source] of blocks.entries()) {
    const block: Block = isLabel(source, blocks[index + 1])
      ? { ...source, type: 'heading', depth: LABEL_DEPTH }
      : source;
    if (block.type === 'heading') while ((stack.at(-1)?.heading?.depth ?? -1) >= block.depth) stack.pop();
    const parent = stack.at(-1) ?? root;
    // Everything under an advisory's heading is its description.
    if (block.type !== 'heading' || findHeadingIds(getFirstLine(parent.heading ?? undefined)).length > 0) {
      parent.blocks.push(source);
      continue;
    }
    const node = { heading: block, blocks: [], children: [] };
    parent.children.push(node);
    stack.push(node);
  }
  return root;
}
