import { toCharacterReference, escapeAutolinks, escapeInline, escapeLineStart, type Dialect } from './escape-text.ts';
import type { LinkSpan, Span } from './spans.ts';

const WORD_START_PATTERN = /^[^\s!-/:-@[-`{-~]/u;
const WORD_END_PATTERN = /[^\s!-/:-@[-`{-~]$/u;

/** Serializes `spans` as a paragraph, preserving line breaks. */
export function writeParagraph(spans: Span[], dialect: Dialect): string {
  return writeSpans(spans, dialect, false)
    .trim()
    .split('\n')
    .map((line) => escapeLineStart(line.trim(), dialect))
    .join(dialect === 'mdx' ? '\\\n' : '  \n');
}

export function writeLine(spans: Span[], dialect: Dialect, inTable: boolean): string {
  return writeSpans(spans, dialect, inTable).replaceAll('\n', ' ').trim();
}

/** Returns a fence longer than any backtick run in `code`, of at least `minLength` backticks. */
export function getCodeFence(code: string, minLength: number): string {
  let length = minLength;
  for (const run of code.match(/`+/g) ?? []) length = Math.max(length, run.length + 1);
  return '`'.repeat(length);
}

function writeSpans(inputSpans: Span[], dialect: Dialect, inTable: boolean, inLink = false): string {
  let output = '';
  const spans = mergeAdjacentCode(inputSpans);
  spans.forEach((span, index) => {
    if (span.type === 'text') {
      const text = escapeInline(span.value, dialect);
      output += escapeBoundaries(inLink ? text : escapeAutolinks(text), spans[index - 1], spans[index + 1]);
    } else if (span.type === 'code') output += writeCode(span.value, inTable);
    else if (span.type === 'link') output += writeLink(span, dialect, inTable);
    else output += span.value;
  });
  return output;
}

/** Adjacent code spans would be parsed as one span that contains backticks. */
function mergeAdjacentCode(spans: Span[]): Span[] {
  const merged: Span[] = [];
  for (const span of spans) {
    const last = merged.at(-1);
    if (span.type === 'code' && last?.type === 'code')
      merged.splice(-1, 1, { ...span, value: last.value + span.value });
    else merged.push(span);
  }
  return merged;
}

function escapeBoundaries(escaped: string, before: Span | undefined, after: Span | undefined): string {
  let text = escaped;
  // CommonMark's flanking rules reject some delimiters next to a letter or space, but not next to a character
  // reference.
  if (before?.type === 'close') text = text.replace(WORD_START_PATTERN, toCharacterReference);
  if (after?.type === 'open') text = text.replace(WORD_END_PATTERN, toCharacterReference);
  if (before?.type === 'open') text = text.replace(/^\s/, toCharacterReference);
  if (after?.type === 'close') text = text.replace(/\s$/, toCharacterReference);
  return after?.type === 'link' && text.endsWith('!') ? `${text.slice(0, -1)}\\!` : text;
}

function writeCode(value: string, inTable: boolean): string {
  const code = value.replaceAll('\n', ' ');
  const fence = getCodeFence(code, 1);
  const padding = /^[` ]|[` ]$/.test(code) && code.trim() ? ' ' : '';
  return fence + padding + (inTable ? code.replaceAll('|', '\\|') : code) + padding + fence;
}

/** In MDX, the title `"#123"` marks a link to a pull request of this project. User-supplied titles are dropped. */
function writeLink({ url, label, pr }: LinkSpan, dialect: Dialect, inTable: boolean): string {
  const destination = url.replace(/[\\`|{}<>"]/g, encodeURIComponent).replace(/[()]|&(?=#?\w{1,32};)/g, '\\$&');
  const title = dialect === 'mdx' && pr !== undefined ? ` "#${pr}"` : '';
  return `[${writeSpans(label, dialect, inTable, true).replaceAll('\n', ' ')}](${destination}${title})`;
}
