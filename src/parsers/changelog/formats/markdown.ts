import { CODE_SPAN, findFenceEnd, opensFence } from '../lines.ts';
import type { ChangelogFormat, SourceLine } from '../types.ts';
import { convertRole } from './restructured-text-inline.ts';

/** The URL's length is bounded, because each use copies it. */
const DEFINITION = /^ {0,3}\[([^[\]^][^[\]]*)\](?::| =) *<?([^\s<>]{1,500})>?(?: +["'(].*)?$/;
const REFERENCE_LINK = new RegExp(String.raw`${CODE_SPAN}|(?<!\\)\[([^[\]]+)\](?:\[([^[\]]*)\])?(?!\()`, 'g');
/** A Sphinx role in MyST Markdown: {pr}`12`. */
const ROLE = new RegExp(String.raw`(?<![^ ([])\{(?:[a-z]{1,9}:)?([a-z-]{2,20})\}\x60([^\x60]+)\x60|${CODE_SPAN}`, 'g');

const convertRoles = (text: string): string =>
  text.replace(ROLE, (source, role?: string, content?: string) =>
    role && content ? convertRole(role, content) : source,
  );

/** Markdown, and the plain-text styles that share its lists and underlined headings. */
export const markdownFormat: ChangelogFormat = {
  matches: () => true,
  convertToMarkdown(lines) {
    const urlsByLabel = new Map<string, string>();
    const output = lines.map((line) => ({ ...line }));
    const linesWithBrackets: SourceLine[] = [];
    let fenceEnd = 0;
    for (const [index, line] of output.entries()) {
      if (index >= fenceEnd && opensFence(line.text)) fenceEnd = findFenceEnd(lines, index);
      if (index < fenceEnd) continue;
      if (line.text.includes('}`')) line.text = convertRoles(line.text);
      if (!line.text.includes(']')) continue;
      const [, label, url] = DEFINITION.exec(line.text.trimEnd()) ?? [];
      if (label && url) {
        urlsByLabel.getOrInsert(label.toLowerCase(), url);
        line.text = '';
      } else linesWithBrackets.push(line);
    }
    if (urlsByLabel.size === 0) return output;
    for (const line of linesWithBrackets) {
      line.text = line.text.replace(REFERENCE_LINK, (source, text?: string, label?: string) => {
        const url = text && urlsByLabel.get(((label ?? '') || text).toLowerCase());
        return url ? `[${text}](${url})` : source;
      });
    }
    return output;
  },
};
