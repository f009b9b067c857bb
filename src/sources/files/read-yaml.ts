import { isMap, isNode, isScalar, isSeq, LineCounter, parseAllDocuments, type Document } from 'yaml';
import type { z } from 'zod';
import { MergebookError } from '../../model/errors.ts';
import { validateInput, type Locate } from './validate-input.ts';
import { readText } from './read-text.ts';
import { findTruncatedScalar, indentQuotedScalars } from './read-yaml-scalars.ts';

const LIMIT_IN_MEGABYTES = 16;
const NO_BREAK_SPACE_AS_SYNTAX = /^ *(?:-|[\w-]+:)?\u00a0/;

/** The offset of the field at `path`, or of its nearest ancestor that exists in `document`. */
function getFieldOffset(document: Document.Parsed, path: readonly PropertyKey[]): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range[0] ?? 0;
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const start = pair?.key ?? node;
    if (isNode(start)) offset = start.range?.[0] ?? offset;
  }
  return offset;
}

function parseYaml(text: string): { text: string; documents: Document.Parsed[]; lineCounter: LineCounter } {
  const lineCounter = new LineCounter();
  const documents = parseAllDocuments(text, { lineCounter, merge: true, prettyErrors: false, logLevel: 'error' });
  return { text, documents, lineCounter };
}

/** Reads each non-empty document of a YAML file, with its first line. `prepare` edits its data before validation. */
export async function readYamlDocuments<T>(
  file: string,
  schema: z.ZodType<T>,
  prepare: (data: unknown, locate: Locate) => unknown = (data) => data,
): Promise<{ value: T; line: number }[]> {
  const parsed = parseYaml(await readText(file, LIMIT_IN_MEGABYTES));
  const isValid = parsed.documents.every(({ errors }) => errors.length === 0);
  const { text, documents, lineCounter } = isValid ? parsed : parseYaml(indentQuotedScalars(parsed.text));
  const getLineNumber = (offset: number): number => lineCounter.linePos(offset).line;
  const createSyntaxError = (offset: number, reason: string): MergebookError =>
    new MergebookError(`${file}:${getLineNumber(offset)}: this is not valid YAML. ${reason}.`);

  return documents.flatMap((document) => {
    const truncated = findTruncatedScalar(document, text);
    if (truncated) {
      const { key, offset, character } = truncated;
      throw new MergebookError(
        `${file}:${getLineNumber(offset)}: YAML ends the value of "${key}" at "${character}". Put the value in quotes.`,
      );
    }
    const [error] = document.errors;
    if (error) {
      // Text copied from a web page often has one, and the parser reports another cause.
      const hasNoBreakSpace = NO_BREAK_SPACE_AS_SYNTAX.test(text.split('\n')[getLineNumber(error.pos[0]) - 1] ?? '');
      throw createSyntaxError(
        error.pos[0],
        hasNoBreakSpace ? 'Replace its no-break space with a plain one' : error.message,
      );
    }
    const start = getFieldOffset(document, []);
    let data: unknown;
    try {
      data = document.toJS();
    } catch (aliasError) {
      throw createSyntaxError(start, (aliasError as Error).message);
    }
    if (data === null) return [];
    const locate: Locate = (path) => `${file}:${getLineNumber(getFieldOffset(document, path))}`;
    const value = validateInput(prepare(data, locate), schema, locate);
    return [{ value, line: getLineNumber(start) }];
  });
}
