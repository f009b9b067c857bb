/** `mdx` also escapes braces (expressions), and quotes, dashes and dots (Astro's smart punctuation). */
export type Dialect = 'markdown' | 'mdx';

const MARKUP_PATTERN = /[\\`*[\]<~|]|&(?=#?\w{1,32};)|(?<![a-z\d])_|_(?![a-z\d])/;
const SYNTAX_PATTERNS = {
  markdown: new RegExp(MARKUP_PATTERN.source, 'gi'),
  mdx: new RegExp(`${MARKUP_PATTERN.source}|[{}"']|-(?=-)|(?<=-)-|\\.(?=\\.)|(?<=\\.)\\.`, 'gi'),
};

export const toCharacterReference = (character: string): string => `&#${character.codePointAt(0) ?? 0};`;

/** Escapes inline syntax in `text`. `<` becomes `&lt;`, because some renderers do not support `\<`. */
export function escapeInline(text: string, dialect: Dialect): string {
  return text.replace(SYNTAX_PATTERNS[dialect], (character) => (character === '<' ? '&lt;' : `\\${character}`));
}

/** Escapes bare URL prefixes. Inside an autolink, backslash escapes would be rendered literally. */
export const escapeAutolinks = (text: string): string => text.replace(/https?(?=:\/\/)|www(?=\.)/gi, '$&\\');

/** Prevents `line` from being parsed as a heading, list, blockquote, table or ESM statement. */
export function escapeLineStart(line: string, dialect: Dialect): string {
  if (dialect === 'mdx' && /^(?:import|export)\b/.test(line)) return toCharacterReference(line) + line.slice(1);
  return line.replace(/^\d+(?=[.)](?:\s|$))|^(?=[#>+=:-])/, '$&\\');
}
