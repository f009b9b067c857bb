import { splitLines } from '../lines.ts';
import type { SourceLine } from '../types.ts';
import { markdownFormat } from './markdown.ts';
import { restructuredTextFormat } from './restructured-text.ts';

const FORMATS = [restructuredTextFormat, markdownFormat];

/** Converts `text` to Markdown lines with the first format that matches it. */
export function readMarkdownLines(path: string, text: string): SourceLine[] {
  return FORMATS.find((format) => format.matches(path, text))?.convertToMarkdown(splitLines(text)) ?? [];
}
