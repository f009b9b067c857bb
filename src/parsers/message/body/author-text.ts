import type { Block } from './blocks.ts';

const CODE_OR_STRIKETHROUGH = /(`{1,2})[^`\n]{1,500}\1|~~[^~\n]{1,500}~~/g;
const STARTS_WITH_REFERENCE = /^\s*(?:[-*] )?(?:[\w./-]{0,200}#\d|https?:)/;

/** Replaces inline code and strikethrough text with a placeholder. Commit hashes in backticks are kept. */
export const maskInlineCode = (text: string): string =>
  text.replace(CODE_OR_STRIKETHROUGH, (span) => (/^`[0-9a-f]{7,64}`$/.test(span) ? span : 'code'));

/** Returns the author's text without quotations, code and boilerplate. */
export function extractAuthorText(blocks: Block[]): string {
  const lines: string[] = [];
  let underIssuesHeading = false;
  for (const block of blocks) {
    if (block.kind === 'prose' || block.kind === 'command') {
      // A bare reference under the "Which issue this PR fixes" heading is a closing reference.
      lines.push(
        underIssuesHeading && STARTS_WITH_REFERENCE.test(block.text)
          ? `Fixes ${block.text.replace(/^\s*[-*]? ?/, '')}`
          : block.text,
      );
    } else {
      lines.push(block.kind === 'heading' && block.role === 'other' ? block.text : '');
    }
    if (block.kind !== 'blank' && block.kind !== 'boilerplate')
      underIssuesHeading = block.kind === 'heading' && block.role === 'issues';
  }
  return maskInlineCode(lines.join('\n'));
}
