import type { Definition, Nodes, Root } from 'mdast';
import { markdownToMdast } from 'satteri';
import { cleanText } from './clean-text.ts';
import { exceedsParserLimits, MAX_NESTING, MAX_WORD_LENGTH } from './limits.ts';

export interface ParsedMarkdown {
  root: Root;
  /** The text that positions in `root` refer to. It and the nodes contain `SENTINEL`, which `cleanText` removes. */
  source: string;
  /** The link definitions that are referenced, by identifier. */
  definitions: Map<string, Definition>;
}

/** A Unicode noncharacter. Inserted into a syntax token, it makes the parser treat the token as text. */
const SENTINEL = '\uFFFF';

const TAG_START_PATTERN = /<(?=[a-z/!?])(?!https?:\/\/[^\s<>]*>)/gi;
const DASH_LINE_PATTERN = /^([ \t>]*)(-{2,}[ \t]*)$/gm;
const BACKSLASH_WORD_PATTERN = /(?<!\S)[^\s\\]*\\\S*/g;
/** Matches a Windows path, a regular expression or a shell line continuation. */
const LITERAL_BACKSLASH_PATTERN = /\\[a-z\d]|\b[a-z]:\\|^\\$/i;

const PARSER_OPTIONS = { features: { frontmatter: false, gfm: { footnotes: false } } };

/** Parses the output of `cleanText` as GFM with raw HTML disabled. Returns null if `text` exceeds the parser limits. */
export function parseMarkdown(text: string): ParsedMarkdown | null {
  if (exceedsParserLimits(text)) return null;
  const source = insertSentinels(text);
  const root = markdownToMdast(source, PARSER_OPTIONS);

  const allDefinitions = new Map<string, Definition>();
  const referencedIds: string[] = [];
  const visitWithinDepth = (node: Nodes, depth: number): boolean => {
    if (node.type === 'definition' && !allDefinitions.has(node.identifier)) allDefinitions.set(node.identifier, node);
    if (node.type === 'linkReference' || node.type === 'imageReference') referencedIds.push(node.identifier);
    return (
      !('children' in node) ||
      (depth <= MAX_NESTING && node.children.every((child) => visitWithinDepth(child, depth + 1)))
    );
  };
  if (!visitWithinDepth(root, 0)) return null;

  const definitions = new Map<string, Definition>();
  for (const identifier of referencedIds) {
    const definition = allDefinitions.get(identifier);
    if (definition) definitions.set(identifier, definition);
  }
  return { root, source, definitions };
}

export function getSourceText(node: Nodes, { source }: ParsedMarkdown): string {
  return cleanText(source.slice(node.position?.start.offset, node.position?.end.offset));
}

function insertSentinels(text: string): string {
  const escaped = text.replace(TAG_START_PATTERN, `<${SENTINEL}`).replace(DASH_LINE_PATTERN, `$1${SENTINEL}$2`);
  if (!text.includes('\\')) return escaped;
  return escaped.replace(BACKSLASH_WORD_PATTERN, (word) =>
    LITERAL_BACKSLASH_PATTERN.test(word) ? word.replace(/\\(?!\|)/g, `\\${SENTINEL}`) : word,
  );
}

/** Returns whether `text` is empty or a single line without markup, and so needs no parsing. */
export const isPlainLine = (text: string): boolean =>
  text.length <= MAX_WORD_LENGTH && !/^(?:[\s#>+-]|\d+[.)])|[\n\\`*_~[&]/.test(text);
