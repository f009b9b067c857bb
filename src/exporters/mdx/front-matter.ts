const FENCE = '---\n';

/** Characters that JSON allows unescaped, but YAML forbids or treats as line breaks. */
const YAML_UNSAFE_PATTERN = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;

const escapeCharacter = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Most fields are null, boolean or an empty list, for which a call to `JSON.stringify` costs more than the rest. */
function serializeValue(value: unknown): string {
  if (value === null || typeof value === 'boolean') return String(value);
  if (Array.isArray(value) && value.length === 0) return '[]';
  return JSON.stringify(value).replace(YAML_UNSAFE_PATTERN, escapeCharacter);
}

/** Serializes each field of `data` as a `key: <JSON>` line, which is valid YAML. */
export function writeFrontMatter(data: object): string {
  let lines = FENCE;
  for (const [key, value] of Object.entries(data))
    if (value !== undefined) lines += `${key}: ${serializeValue(value)}\n`;
  return lines + FENCE;
}

export function readFrontMatter(source: string): unknown {
  const lines = source.slice(FENCE.length - 1, findClosingFence(source));
  return JSON.parse(`{${lines.replace(/\n(\w+):/g, ',"$1":').slice(1)}}`);
}

export const readBody = (source: string): string => source.slice(findClosingFence(source) + 1 + FENCE.length);

function findClosingFence(source: string): number {
  const index = source.startsWith(FENCE) ? source.indexOf(`\n${FENCE}`) : -1;
  if (index < 0) throw new SyntaxError('Missing front matter: expected a leading block delimited by "---".');
  return index;
}
