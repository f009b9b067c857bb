export const REDACTED = '(withheld)';

/** Number of consecutive words that identifies a copy of a note. Shorter sequences may be common phrases. */
const NGRAM_LENGTH = 8;
export const MIN_SENTENCE_WORDS = 4;
/** Word count bounds for matching a truncated copy, such as a title. */
const TRUNCATED_WORD_COUNT = { min: 3, max: 40 };

const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]`;
/** A URL is one word, and so is each character of a script without spaces. */
const WORD = new RegExp(String.raw`https?://[^\s<>()]*[\w/]|${UNSPACED}|(?:(?!${UNSPACED})[\p{L}\p{M}\p{N}])+`, 'gu');
const SENTENCE_END = /(?<=[.!?])\s|\n *[-*+] |\n\n|。/;
const PUNCTUATION = /[`*_"'.!?…。]/;

export const splitWords = (text: string): string[] => (text.match(WORD) ?? []).map((word) => word.toLowerCase());

/** Returns the word n-grams that identify `notes`, keyed by n-gram length. */
function buildNgramIndex(notes: string[]): Map<number, Set<string>> {
  const sentences = notes.flatMap((note) => note.split(SENTENCE_END).map(splitWords));
  const ngramsByLength = new Map<number, Set<string>>();
  for (const words of [...notes.map(splitWords), ...sentences.filter(({ length }) => length >= MIN_SENTENCE_WORDS)]) {
    const length = Math.min(words.length, NGRAM_LENGTH);
    const ngrams = ngramsByLength.get(length) ?? new Set();
    for (let index = 0; index + length <= words.length; index++)
      ngrams.add(words.slice(index, index + length).join(' '));
    if (length > 0) ngramsByLength.set(length, ngrams);
  }
  return ngramsByLength;
}

const countOpenBrackets = (text: string): number => text.split(/[([]/).length - text.split(/[)\]]/).length;

/** Replaces each sequence of `isCopy` words, including adjacent punctuation and its closing brackets. */
function replaceMatchedWords(text: string, matches: RegExpExecArray[], isCopy: boolean[]): string {
  let result = '';
  let start = 0;
  let consumed = 0;
  for (const [index, match] of matches.entries()) {
    if (!isCopy[index]) continue;
    if (!isCopy[index - 1]) start = match.index;
    if (isCopy[index + 1]) continue;
    while (start > consumed && PUNCTUATION.test(text.charAt(start - 1))) start--;
    result += text.slice(consumed, start) + REDACTED;
    consumed = match.index + match[0].length;
    let openCount = countOpenBrackets(text.slice(start, consumed));
    while (PUNCTUATION.test(text.charAt(consumed)) || (/[)\]]/.test(text.charAt(consumed)) && openCount-- > 0))
      consumed++;
  }
  return result + text.slice(consumed);
}

/** Creates a function that redacts copies of `notes` from a text, ignoring line wrapping, case and markup. */
export function createRedactor(notes: string[]): (text: string) => string {
  const ngramsByLength = buildNgramIndex(notes);
  const notePrefixes = notes.map((note) => splitWords(note).slice(0, TRUNCATED_WORD_COUNT.max).join(' '));

  return (text) => {
    const matches = [...text.matchAll(WORD)];
    const words = matches.map(([word]) => word.toLowerCase());
    const isCopy = words.map(() => false);
    for (const [index, match] of matches.entries()) {
      const end = index + 1;
      const joinLastWords = (count: number): string => words.slice(end - count, end).join(' ');
      for (const [count, ngrams] of ngramsByLength) {
        if (count <= end && ngrams.has(joinLastWords(count))) isCopy.fill(true, end - count, end);
      }
      const matchEnd = match.index + match[0].length;
      if (!/^ ?(?:…|\.{3})/.test(text.slice(matchEnd, matchEnd + 4))) continue;
      for (let count = TRUNCATED_WORD_COUNT.min; count <= Math.min(end, TRUNCATED_WORD_COUNT.max); count++) {
        const phrase = joinLastWords(count);
        if (notePrefixes.some((prefix) => prefix.startsWith(phrase))) isCopy.fill(true, end - count, end);
      }
    }
    return replaceMatchedWords(text, matches, isCopy);
  };
}

/** Whether `line` has a redaction and fewer than `MIN_SENTENCE_WORDS` other words. */
const isMostlyRedacted = (line: string): boolean =>
  line.includes(REDACTED) && splitWords(line.replaceAll(REDACTED, '')).length < MIN_SENTENCE_WORDS;

/** Removes the lines of a redacted note that have too little left to be read. */
export const removeRedactedLines = (note: string): string =>
  note
    .split('\n')
    .filter((line) => !isMostlyRedacted(line))
    .join('\n')
    .trim();
