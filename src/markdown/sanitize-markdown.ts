import { cleanText } from './clean-text.ts';
import { isPlainLine, parseMarkdown } from './parse-markdown.ts';
import { writeCodeBlock, writeDocument, writePlainParagraph, type WriteOptions } from './write-blocks.ts';

/** Rewrites `untrusted` Markdown so that it contains only text, formatting and HTTP(S) links. */
export function sanitizeMarkdown(untrusted: string, options: WriteOptions): string {
  const text = cleanText(untrusted);
  if (isPlainLine(text)) return writePlainParagraph(text, options);
  const parsed = parseMarkdown(text);
  return parsed ? writeDocument(parsed, options) : toVerbatimBlock(text);
}

/** Wraps `untrusted` in a fenced code block, so that it is not parsed as Markdown. */
export function toVerbatimBlock(untrusted: string): string {
  const text = cleanText(untrusted).trimEnd();
  return text && writeCodeBlock(text);
}
