import { decodeHTMLStrict } from 'entities/decode';

/** Replaces the characters from `start` up to, but not including, `end`. */
export interface Edit {
  start: number;
  end: number;
  replacement: string;
}

/** A rewritten copy of a text, in which patterns are matched. The matches are then edited in the source. */
export interface TextView {
  text: string;
  toSourceEdit: (edit: Edit) => Edit;
}

const ENCODED_CHARACTER = /%(?:25){0,3}[\da-f]{2}|&(?:amp;){0,3}#?\w{1,32};|\\[!-/:-@[-`{-~]|\\u00[2-7][\da-f]|＠/gi;
const INLINE_MARKUP = new RegExp(
  [
    /[*~`[\p{Cf}]/u,
    /(?<![\p{L}\p{N}_])_+|(?<!_)_+(?![\p{L}\p{N}_])/u,
    /\](?:\([^()]{0,500}\)|\[[^[\]]{0,100}\])?/,
    /<\/?(?:a|b|i|u|s|em|strong|code|span|tt|wbr)(?: [^<>]{0,200})?\/?>|<!--[^<>]{0,200}-->/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
);

function decodeCharacter(encoded: string): string {
  if (encoded === '＠') return '@';
  if (encoded.startsWith('&')) return decodeHTMLStrict(encoded.replace(/^&(?:amp;)+(?=.)/, '&'));
  if (encoded.length === 2) return encoded.slice(1);
  const byte = parseInt(encoded.slice(-2), 16);
  // A byte of a multi-byte character only has to match as a letter.
  return byte < 0x80 ? String.fromCharCode(byte) : 'é';
}

/** `rewrite` must not return more characters than it is given. */
function createView(source: string, pattern: RegExp, rewrite: (match: string) => string): TextView {
  const starts = new Uint32Array(source.length);
  const ends = new Uint32Array(source.length);
  let length = 0;
  let offset = 0;
  const mapUnchanged = (end: number): void => {
    for (; offset < end; offset++, length++) [starts[length], ends[length]] = [offset, offset + 1];
  };
  const text = source.replace(pattern, (match: string, index: number) => {
    mapUnchanged(index);
    const rewritten = rewrite(match);
    offset += match.length;
    starts.fill(index, length, length + rewritten.length);
    ends.fill(offset, length, (length += rewritten.length));
    return rewritten;
  });
  mapUnchanged(source.length);
  return { text, toSourceEdit: (edit) => ({ ...edit, start: starts[edit.start] ?? 0, end: ends[edit.end - 1] ?? 0 }) };
}

/** Decodes percent-encoding, character references and backslash escapes. */
export const createDecodedView = (source: string): TextView => createView(source, ENCODED_CHARACTER, decodeCharacter);

/** Also drops emphasis, code and link delimiters, inline HTML tags and zero-width characters. */
export function createRenderedView(source: string): TextView {
  const decoded = createDecodedView(source);
  const stripped = createView(decoded.text, INLINE_MARKUP, () => '');
  return {
    text: stripped.text,
    toSourceEdit(edit) {
      let { start, end } = decoded.toSourceEdit(stripped.toSourceEdit(edit));
      // An adjacent delimiter whose counterpart is removed would be left unpaired.
      const delimiters = new Set(
        source
          .slice(start, end)
          .replaceAll(']', '[')
          .match(/[*_~`[]/g),
      );
      while (delimiters.has(source.charAt(start - 1))) start--;
      while (delimiters.has(source.charAt(end))) end++;
      return { ...edit, start, end };
    },
  };
}

/** Applies edits that are sorted by `start`. They may overlap. */
export function applyEdits(text: string, edits: Edit[]): string {
  let result = '';
  let offset = 0;
  for (const { start, end, replacement } of edits) {
    result += text.slice(offset, start) + replacement;
    offset = Math.max(offset, end);
  }
  return result + text.slice(offset);
}
