// The index writer and the client must tokenize identically: a term's position determines its document.

/** Scripts without spaces between words. Each character is one token. */
const UNSPACED_SCRIPTS = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const LETTER = String.raw`(?:(?![${UNSPACED_SCRIPTS}])[\p{L}\p{N}\p{M}])`;
const buildWordPattern = (letter: string): string => String.raw`${letter}+(?:(?:['’]|(?<=\d)\.(?=\d))${letter}+)*`;
const WORD_PATTERN = new RegExp(`[${UNSPACED_SCRIPTS}]|${buildWordPattern(LETTER)}`, 'gu');
/** `WORD_PATTERN` for ASCII input, several times faster. */
const ASCII_WORD_PATTERN = new RegExp(buildWordPattern('[A-Za-z0-9]'), 'g');
const NON_ASCII_PATTERN = /[^\0-\x7f]/;

/** Longer tokens are hashes or encoded data. */
const MAX_TERM_LENGTH = 64;
export const STOP_WORDS = new Set(
  `a an and are as at be been by did do does for from has have how i if in into is it its of on or so that the their
  there these this to was we were what when which who why will with`.split(/\s+/),
);
/** Letters that NFKD does not decompose. */
const TRANSLITERATIONS: Record<string, string> = { ø: 'o', ł: 'l', đ: 'd', ı: 'i', ß: 'ss', æ: 'ae', œ: 'oe' };

export const stripDiacritics = (text: string): string =>
  NON_ASCII_PATTERN.test(text)
    ? text
        .normalize('NFKD')
        .replace(/\p{M}/gu, '')
        .replace(/[øłđıßæœ]/giu, (letter) => TRANSLITERATIONS[letter.toLowerCase()] ?? letter)
    : text;

/** Returns the indexed form of `word`, or '' to skip it. Keeps case, which Pagefind uses to split `RuntimeClass`. */
export function toTerm(word: string): string {
  // Pagefind drops dots, which would make 1.1.10 equal to 1.11.0.
  const term = /^[A-Za-z\d]+$/.test(word)
    ? word
    : stripDiacritics(word)
        .replace(/^v(?=\d+\.)/i, '')
        .replaceAll('.', 'x')
        .replace(/[^\p{L}\p{N}]/gu, '');
  return term.length > MAX_TERM_LENGTH || STOP_WORDS.has(term.toLowerCase()) ? '' : term;
}

const selectWordPattern = (text: string): RegExp => (NON_ASCII_PATTERN.test(text) ? WORD_PATTERN : ASCII_WORD_PATTERN);

export const matchWords = (text: string): string[] => text.match(selectWordPattern(text)) ?? [];

export const tokenize = (text: string): string[] => matchWords(text).map(toTerm).filter(Boolean);

/** Whether `term` takes part in typo correction. A term with a digit is a number, a version or a hash. */
export const isCorrectableTerm = (term: string): boolean => /^\p{L}{3,}$/u.test(term);

export const tokenizeLowerCase = (text: string): string[] => tokenize(text).map((term) => term.toLowerCase());

export type Range = [start: number, end: number];

/** Returns the character range in `text` of each term of `tokenize(text)`. */
export const getTermRanges = (text: string): Range[] =>
  [...text.matchAll(selectWordPattern(text))]
    .filter(([word]) => toTerm(word))
    .map(({ 0: word, index }) => [index, index + word.length]);
