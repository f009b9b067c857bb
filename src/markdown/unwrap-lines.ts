import { spansToText, type Span } from './spans.ts';

/** A line shorter than this is assumed to end in an intentional line break. */
const MIN_WRAPPED_LENGTH = 45;
/** In columns. Allows for manual wrapping, and for link labels being shorter than their source. */
const WIDTH_TOLERANCE = 10;

const LIST_ITEM_PATTERN = /^(?:[[{*•+$>|-]|\w{1,3}[.)] |[\w./-]+(?::| -) )/;
/** Matches the leading verb of a lowercase changelog item. */
const CHANGELOG_VERB_PATTERN = /^(?:add|bump|fix|remov|updat|upgrad)(?:e|e?s|ed)? /;
const INCOMPLETE_SENTENCE_PATTERN = /(?:,| (?:an?|the|of|to|in|on|for|and|or|with|by|from|that|is|are|be|as|when|if))$/;
const SENTENCE_PATTERN = /^\p{Lu}|\.$/u;

/** Returns, for each line but the last, whether its line break is caused only by wrapping. */
function findWraps(lines: string[]): boolean[] {
  const width = lines.reduce((max, { length }) => Math.max(max, length), 0);
  // In a list of lowercase items, a lowercase first letter does not indicate a continuation.
  const isProse = SENTENCE_PATTERN.test(lines.join(' ')) && !CHANGELOG_VERB_PATTERN.test(lines[0] ?? '');
  const breaks = lines.slice(1).map((next, lineIndex) => {
    const line = lines[lineIndex] ?? '';
    const mayWrap = line.length >= MIN_WRAPPED_LENGTH && !LIST_ITEM_PATTERN.test(next);
    const continuesSentence =
      isProse && !CHANGELOG_VERB_PATTERN.test(next) && !/[.:;!?]$/.test(line) && /^\(?\p{Ll}+[,.)]?(?: |$)/u.test(next);
    return {
      isInSentence: mayWrap && (continuesSentence || INCOMPLETE_SENTENCE_PATTERN.test(line)),
      isAtMargin: mayWrap && !line.endsWith(':') && line.length + next.search(/ |$/) + WIDTH_TOLERANCE >= width,
    };
  });
  const isWrapped = breaks.some(({ isInSentence }) => isInSentence);
  return breaks.map(({ isInSentence, isAtMargin }) => isInSentence || (isWrapped && isAtMargin));
}

/** Joins the lines of a hard-wrapped paragraph. Keeps the line breaks of one-item-per-line text. */
export function unwrapLines(spans: Span[]): Span[] {
  if (!spans.some((span) => span.type === 'text' && span.value.includes('\n'))) return spans;
  const text = spans.map((span) => (span.type === 'text' ? span.value : spansToText([span]).replaceAll('\n', ' ')));
  const lines = text.join('').split('\n');
  const wraps = findWraps(lines.map((line) => line.trim()));
  let lineIndex = 0;
  return spans.map((span) =>
    span.type === 'text'
      ? { ...span, value: span.value.replace(/\n/g, () => (wraps[lineIndex++] ? ' ' : '\n')) }
      : span,
  );
}
