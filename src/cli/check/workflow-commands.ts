import type { Problem } from '../../history/check/problem.ts';

const escapeData = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);

/** Adds Markdown escapes so that the Actions runner reads no line of `text` as a command, in either syntax. */
export const escapeWorkflowCommands = (text: string): string =>
  text.replace(/^(\s*)::/gm, '$1\\::').replaceAll('##[', '##\\[');

/** Formats the command that shows `problem` as an annotation. `text` is the problem with its location and fix. */
export function formatAnnotation({ name, isTracked, line }: Problem, text: string): string {
  const position = isTracked ? `file=${escapeProperty(name)},line=${line},` : '';
  return `::error ${position}title=Release note::${escapeData(escapeWorkflowCommands(text))}`;
}
