import { stripHtmlComments } from '../../parsers/message/body/line-reader.ts';

/** A shorter line of a template, such as `NONE`, may also be what the author means. */
const MIN_TEMPLATE_LINE_LENGTH = 12;
const MAX_QUOTE_LENGTH = 80;
const TODO_LINE = /^\W*(?:TODO|TBD|TBA|FIXME|WIP)(?:\W*$|\s*[:(–—-]|\s+(?:add|write|fill|describe)\b)/i;
const INSTRUCTION_LINE =
  /^\W*(?:(?:please )?(?:add|describe|enter|insert|put|type|write|your)\b.{0,60}\b(?:notes?|changes?|description|summary|entry) (?:goes )?here|(?:please )?(?:describe|enter|write) your (?:extended )?(?:release note|change)\b.*)\W*$|^<(?:your|insert|describe|release)[\w -]*>$/i;

const normalizeLine = (line: string): string => line.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');

/** Returns the lines of pull request templates in the form that `findPlaceholder` compares. */
export const indexTemplateLines = (templates: string[]): Set<string> =>
  new Set(
    templates
      .flatMap((template) => template.split('\n').map(normalizeLine))
      .filter((line) => line.length >= MIN_TEMPLATE_LINE_LENGTH),
  );

export const quoteText = (text: string): string =>
  `"${text.length > MAX_QUOTE_LENGTH ? `${text.slice(0, MAX_QUOTE_LENGTH).toWellFormed()}…` : text}"`;

/** Returns the first line of `note` that is a TODO or template text, with a message about it. */
export function findPlaceholder(note: string, templateLines: Set<string>): { text: string; message: string } | null {
  const prose = stripHtmlComments(note).split(/^ *(?:```|~~~)/m, 1)[0] ?? '';
  for (const text of prose.split('\n').map((line) => line.trim())) {
    const start = text.slice(0, 200);
    if (TODO_LINE.test(start)) return { text, message: `The note is a placeholder: ${quoteText(text)}.` };
    if (INSTRUCTION_LINE.test(start) || templateLines.has(normalizeLine(text)))
      return { text, message: `The note still has the template's text: ${quoteText(text)}.` };
  }
  return null;
}

/** Returns the 1-based number of the first line from `start` that satisfies `predicate`, outside HTML comments. */
export function findLineNumber(text: string, predicate: (line: string) => boolean, start = 1): number | undefined {
  let isInComment = false;
  const index = text.split('\n').findIndex((line, lineIndex) => {
    const isVisible = !isInComment || line.includes('-->');
    if (/<!--|-->/.test(line)) isInComment = line.lastIndexOf('<!--') > line.lastIndexOf('-->');
    return isVisible && lineIndex + 1 >= start && predicate(line);
  });
  return index < 0 ? undefined : index + 1;
}
