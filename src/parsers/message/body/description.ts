import { LIST_ITEM, type Block } from './blocks.ts';
import { isDocsFence } from './documentation.ts';
import type { Heading } from './template.ts';

/** Section content that is treated as empty. */
const EMPTY_ANSWER = /^[\s`*_"]*(?:none|n\/?a|no|nope|nothing|-+|:|#)[.`*_"]*\s*$/i;
const THEMATIC_BREAK = /^(?:-{3,}|\*{3,}|_{3,})\s*$/;

function isVisible(block: Block, section: Heading | undefined): boolean {
  if (block.kind === 'command' || block.kind === 'boilerplate' || isDocsFence(block)) return false;
  if (block.kind === 'quoted') return block.text.trim() !== '>' || section?.role !== 'prose';
  return !(section?.role === 'instructions' && LIST_ITEM.test(block.text));
}

/** Renders the author's text as Markdown. Headings of empty sections are omitted. */
export function renderDescription(blocks: Block[]): string {
  const lines: string[] = [];
  let section: Heading | undefined;
  let pendingHeadings: Heading[] = [];
  const breakParagraph = (): void => {
    if (lines.at(-1)) lines.push('');
  };

  for (const block of blocks) {
    if (block.kind === 'heading') {
      section = block;
      pendingHeadings = pendingHeadings.filter(
        ({ role, level }) => level < block.level && (role === 'other' || block.role === 'other'),
      );
      // Omit the note heading: the note is rendered separately, and the text after it is usually unrelated.
      if (block.role !== 'note' && block.role !== 'instructions') pendingHeadings.push(block);
      breakParagraph();
    } else if (block.kind === 'blank') {
      breakParagraph();
    } else if (isVisible(block, section) && !(pendingHeadings.length > 0 && EMPTY_ANSWER.test(block.text))) {
      for (const heading of pendingHeadings.splice(0)) lines.push(heading.text, '');
      lines.push(block.text);
    }
  }
  while (lines.length > 0 && (lines.at(-1) === '' || THEMATIC_BREAK.test(lines.at(-1) ?? ''))) lines.pop();
  return lines.join('\n').trimEnd();
}
