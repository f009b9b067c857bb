import { isScalar, visit, type Document } from 'yaml';

const PROSE_KEYS = new Set(['text', 'pr_body', 'title', 'description', 'name']);

/** Group 1 is the indentation of a comment on a later line. `# word` is an ordinary comment, and does not match. */
const SUSPECT_COMMENT = /[ \t]*(?:\n(?:[ \t]*\n)*( *))?#(?:[^\s#]| \d)/y;

const BLOCK_SCALAR = String.raw`[|>].*(?:\n(?:\k<indent> .*| *$))*`;
const QUOTED_SCALAR = String.raw`(?<quoted>'[^']*(?:''[^']*)*'|"[^"\\]*(?:\\[^][^"\\]*)*")(?= *$| +#)`;
const KEY_AND_SCALAR = new RegExp(
  String.raw`^(?<indent> *)(?<key>(?:- +)?[\w-]+: +)(?:${BLOCK_SCALAR}|${QUOTED_SCALAR})`,
  'gm',
);
/** Inside quotes, a key or a document marker indicates a missing closing quote. */
const STRUCTURE_LINE = /\n(?: *[a-z][\w-]*:\s|---|\.\.\.)/;

/** Indents the continuation lines of quoted scalars, which YAML requires and Kubernetes' parser does not. */
export function indentQuotedScalars(text: string): string {
  return text.replace(KEY_AND_SCALAR, (match, indent: string, key: string, quoted: string | undefined) => {
    const prefix = indent + key;
    if (!quoted || prefix.length > 80 || STRUCTURE_LINE.test(quoted)) return match;
    return prefix + quoted.replace(/\n(?!\n)/g, `\n${' '.repeat(prefix.length)}`);
  });
}

export interface TruncatedScalar {
  key: string;
  offset: number;
  character: '#' | ',';
}

/** Finds an unquoted value that YAML ends early: at ` #123`, or at a comma inside `{ }`. */
export function findTruncatedScalar(document: Document.Parsed, text: string): TruncatedScalar | undefined {
  let truncated: TruncatedScalar | undefined;
  visit(document, {
    Map(_, { items }) {
      for (const [index, { key, value }] of items.entries()) {
        if (!isScalar(key) || !isScalar(value) || value.type !== 'PLAIN' || !key.range || !value.range) continue;
        const isProse = PROSE_KEYS.has(String(key.value));
        if (!isProse && value.value !== null) continue;
        const location = { key: String(key.value), offset: key.range[0] };
        SUSPECT_COMMENT.lastIndex = value.range[1];
        const comment = SUSPECT_COMMENT.exec(text);
        const indent = comment?.[1]?.length;
        const getKeyColumn = (): number => location.offset - text.lastIndexOf('\n', location.offset) - 1;
        if (comment && (indent === undefined || (isProse && indent > getKeyColumn())))
          truncated ??= { ...location, character: '#' };
        else if (isProse && items[index + 1]?.value === null) truncated ??= { ...location, character: ',' };
      }
    },
  });
  return truncated;
}
