import { parseHeading } from '../../../parsers/message/body/template.ts';

/** Matches candidate template lines: headings, bold lines and task list items. */
const TEMPLATE_LINE_PATTERN = /^(?:#{1,6} .*|\*\*[^*\n]+\*\*:?|[-*] \[[ xX]\] .*)$/gm;
/** Number of descriptions that must contain a line for it to be classified as template text. */
const MIN_TEMPLATE_OCCURRENCES = 5;

const clearCheckbox = (line: string): string => line.replace(/\[x\]/i, '[ ]');

/** Detects pull request template lines in `descriptions`, and returns a function that removes them. */
export function createTemplateRemover(descriptions: string[]): (description: string) => string {
  const occurrenceCounts = new Map<string, number>();
  for (const description of descriptions) {
    for (const line of new Set(description.match(TEMPLATE_LINE_PATTERN)?.map(clearCheckbox)))
      occurrenceCounts.set(line, (occurrenceCounts.get(line) ?? 0) + 1);
  }
  const isTemplate = (line: string): boolean =>
    (occurrenceCounts.get(clearCheckbox(line)) ?? 0) >= MIN_TEMPLATE_OCCURRENCES ||
    (parseHeading(line)?.heading.role ?? 'other') !== 'other';
  return (description) => description.replace(TEMPLATE_LINE_PATTERN, (line) => (isTemplate(line) ? '' : line));
}
