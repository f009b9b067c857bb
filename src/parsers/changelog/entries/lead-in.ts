import { type Block, flattenBlocks, getFirstLine } from '../blocks.ts';
import { applyLabel, type EntryContext } from '../labels.ts';
import { joinLines } from '../lines.ts';
import { type EntrySource, expandItem } from './list-items.ts';
import { CITATION } from './references.ts';

/** A longer sentence states more than what its list is about. */
const MAX_LEAD_IN_WORD_COUNT = 25;
/** An item of at most this many words is a name, such as that of an option or a platform. */
const MAX_NAME_WORD_COUNT = 3;

const countWords = (text: string): number => text.match(/\S+/g)?.length ?? 0;

const replaceText = (block: Block, text: string): Block => ({
  ...block,
  lines: text.split('\n').map((line) => ({ text: line, number: block.line })),
});

function isName(item: Block): boolean {
  const text = joinLines(item.lines);
  if (CITATION.test(text)) return false;
  const isPhrase = /^\[?`/.test(getFirstLine(item)) && !text.trimEnd().endsWith('.');
  return isPhrase || countWords(text.replace(/`[^`]*`|\([^()]*\)/g, '_')) <= MAX_NAME_WORD_COUNT;
}

export const isLeadIn = ({ type, lines }: Block): boolean =>
  type === 'paragraph' && /:[*_]{0,2}$/.test(lines.at(-1)?.text.trimEnd() ?? '');

/**
 * Reads a paragraph whose last sentence introduces `items`. A list of names is one entry together with that sentence.
 * Otherwise the sentence is left out of `prose`, and the entries keep the flag that it states.
 */
export function readIntroducedList(
  paragraph: Block,
  items: Block[],
  parent: EntryContext,
): { prose: Block[]; sources: EntrySource[] } {
  const text = joinLines(paragraph.lines).trim();
  const start = [...text.matchAll(/(?<=[.!?])\s+(?=\p{Lu})/gu)].at(-1)?.index ?? 0;
  const sentence = text.slice(start).trim();
  // `Fixes and a few breaking changes:` is not about every item, as `These changes are breaking:` is.
  const isAboutItems = /\b(?:following|these)\b/i.test(sentence);
  const context = isAboutItems ? { ...parent, actionRequired: applyLabel(parent, sentence).actionRequired } : parent;
  const sources = items.flatMap((item) => expandItem(item, context));
  const createProse = (content: string): Block[] => (content ? [replaceText(paragraph, content)] : []);

  if (sources.length > 0 && isAboutItems && items.every(isName)) {
    const lines = flattenBlocks([replaceText(paragraph, sentence), ...items]);
    return { prose: createProse(text.slice(0, start)), sources: [{ lines, context }] };
  }
  const isInformative = countWords(sentence) > MAX_LEAD_IN_WORD_COUNT || /\]\(|https?:/.test(sentence);
  return { prose: createProse(isInformative ? text.replace(/:(?=[*_]{0,2}$)/, '.') : text.slice(0, start)), sources };
}
