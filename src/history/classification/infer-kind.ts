import type { Change } from '../../model/change.ts';
import type { Classification } from './classification.ts';

/** Text before the verb: `[1.2] kubelet: `, `ACTION REQUIRED: `, `This PR `. */
const PREFIX =
  /^(?:[\s*`'"-]|\[[^\]]{0,40}\]:?|[^\s:]{1,40}(?: [^\s:]{1,20}){0,2}:\s|this (?:pr|change|patch|commit) )+/i;

const DOCUMENTATION_PATH = /\.(?:mdx?|rst|adoc)$|(?:^|\/)docs?\//i;

/** The first match wins. `^` is the start of the text after `PREFIX`. */
const KIND_PATTERNS: [kind: string, wording: RegExp][] = [
  [
    'deprecation',
    /^deprecat(?:e|es|ing|ed (?:the|a))\b|\b(?:is|are|now|been|as) deprecated\b(?! and (?:is|are|has been) removed)/i,
  ],
  ['feature', /\b(?:is now|(?:promot|graduat|mov)(?:e[sd]?|ing) (?:\S+ ){0,6}to) (?:beta|GA|stable)\b(?! in)/i],
  ['flake', /\b(?:de-?flak\w+|flak(?:e|es|e?y|iness))\b/i],
  ['failing-test', /\b(?:failing|broken) (?:\S+ ){0,2}tests?\b|^fix\w* (?:\S+ ){0,3}tests?(?: failures?)?\.?$/i],
  ['cleanup', /\b(?:typos?|spelling|misspell\w*|golint|gofmt|dead code)\b/i],
  [
    'documentation',
    /^document\b|^(?:add|update|fix|improve|clarify)\w* (?:\S+ ){0,2}(?:docs?|documentation|readme)\b/i,
  ],
  [
    'bug',
    /^(?:fix(?:e[sd]|ing)?|bug ?fix|resolve[sd]?|correct(?:s|ed|ly)?|prevent(?:s|ed)?|avoid(?:s|ed)?|handles?|ensures?)\b/i,
  ],
  [
    'api-change',
    /^(?:add|introduc|promot|graduat|remov)\w* (?:\S+ ){0,5}(?:api (?:fields?|types?|group|version)|fields? (?:to|in|from)|v\d(?:alpha|beta)\d)\b/i,
  ],
  ['cleanup', /^add\w* (?:\S+ ){0,3}tests?\b/i],
  [
    'feature',
    /^(?:add(?:s|ed|ing)?|introduc(?:e[sd]?|ing)|implement(?:s|ed)?|support(?:s|ed)?|allow(?:s|ed)?|enable[sd]?|expose[sd]?|promote[sd]?|graduate[sd]?|new)\b/i,
  ],
  [
    'cleanup',
    /^(?:clean(?:s|ed)? ?up|refactor\w*|remov(?:e[sd]?|ing)|delete[sd]?|drop(?:s|ped)?|rename[sd]?|move[sd]?|simplif(?:y|ie[sd])|tidy)\b/i,
  ],
  ['feature', /\b(?:now supports?|can now|now possible|now (?:available|includes?|exposes?)|adds? support|a new)\b/i],
  [
    'bug',
    /\b(?:fix(?:e[sd])?|bug|regression|panics?|crash(?:es)?|deadlock|race condition|memory leak|(?:in)?correctly|properly)\b/i,
  ],
  ['cleanup', /\b(?:clean ?ups?(?=\W*$)|refactor\w*|unused|(?:is now|ha(?:s|ve) been) removed)\b/i],
];

/** Number of leading characters to match. Later text usually describes background. */
const MAX_TEXT_LENGTH = 200;

const createInferredKind = (kind: string, reason: string): Classification<'inferred'> => ({
  ids: [kind],
  source: 'inferred',
  reason,
});

function inferKindFromText(text: string, field: 'title' | 'note'): Classification<'inferred'> | null {
  const head = text.slice(0, MAX_TEXT_LENGTH);
  const prefix = PREFIX.exec(head)?.[0] ?? '';
  // Test the prefix first: it is usually a component name, but can be a kind, as in `Bug fix:`.
  for (const phrase of [prefix.replace(/^\W+|\W+$/g, ''), head.slice(prefix.length)]) {
    if (phrase === '') continue;
    for (const [kind, pattern] of KIND_PATTERNS) {
      const matchedText = pattern.exec(phrase)?.[0];
      if (matchedText !== undefined) return createInferredKind(kind, `its ${field} says “${matchedText}”`);
    }
  }
  return null;
}

/** Infers a kind from the paths, note or title. Returns null if nothing matches. */
export function inferKind(
  { title, note, noteStatus }: Pick<Change, 'title' | 'note' | 'noteStatus'>,
  paths: string[],
): Classification<'inferred'> | null {
  if (paths.length > 0 && paths.every((path) => DOCUMENTATION_PATH.test(path))) {
    return createInferredKind('documentation', 'it changes only documentation');
  }
  const inferred = (note === null ? null : inferKindFromText(note, 'note')) ?? inferKindFromText(title, 'title');
  // A change with a NONE note is not a feature, even if its title starts with "add".
  return noteStatus === 'none' && inferred?.ids[0] === 'feature' ? null : inferred;
}
