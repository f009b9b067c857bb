import { MIN_SENTENCE_WORDS, splitWords } from './redact.ts';

/** Returns a function that lists which of `notes` a text contains in full. Notes of a few words are never listed. */
export function createCopyFinder(notes: Iterable<string>): (text: string) => string[] {
  const getKey = (words: string[], index: number): string => words.slice(index, index + MIN_SENTENCE_WORDS).join(' ');
  const notesByPrefix = new Map<string, { note: string; phrase: string }[]>();
  const firstWords = new Set<string | undefined>();
  for (const note of new Set(notes)) {
    const words = splitWords(note);
    if (words.length < MIN_SENTENCE_WORDS) continue;
    firstWords.add(words[0]);
    notesByPrefix.getOrInsert(getKey(words, 0), []).push({ note, phrase: ` ${words.join(' ')} ` });
  }

  return (text) => {
    const words = splitWords(text);
    const keys = new Set(words.flatMap((word, index) => (firstWords.has(word) ? getKey(words, index) : [])));
    const candidates = [...keys].flatMap((key) => notesByPrefix.get(key) ?? []);
    const normalized = candidates.length > 0 ? ` ${words.join(' ')} ` : '';
    return candidates.flatMap(({ note, phrase }) => (normalized.includes(phrase) ? note : []));
  };
}
