import { isNode, LineCounter, parseDocument } from 'yaml';
import type { z } from 'zod';
import type { FragmentProblem } from './types.ts';

type ParsedYaml<T> =
  { value: T; getLine: (path: PropertyKey[]) => number; problem?: never } | { problem: FragmentProblem };

/** Parses and validates `text`. Every scalar is a string, so that `1.10` and `no` stay as written. */
export function parseYaml<T>(text: string, schema: z.ZodType<T>): ParsedYaml<T> {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, schema: 'failsafe', prettyErrors: false, logLevel: 'error' });
  const [error] = document.errors;
  if (error)
    return { problem: { line: lineCounter.linePos(error.pos[0]).line, message: `Invalid YAML: ${error.message}` } };
  const getLine = (path: PropertyKey[]): number => {
    const node = document.getIn(path, true);
    return isNode(node) && node.range ? lineCounter.linePos(node.range[0]).line : 1;
  };
  let data: unknown;
  try {
    data = document.toJS();
  } catch (aliasError) {
    return { problem: { line: 1, message: `Invalid YAML: ${(aliasError as Error).message}` } };
  }
  const result = schema.safeParse(data === null || data === '' ? {} : data);
  if (result.success) return { value: result.data, getLine };
  const { path = [], message = '' } = result.error.issues[0] ?? {};
  return { problem: { line: getLine(path), message: path.length > 0 ? `${path.join('.')}: ${message}` : message } };
}
