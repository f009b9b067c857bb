import type { SearchDocument } from '../../../src/search/format.ts';
import type { SeededRandom } from '../generator/seeded-random.ts';
import type { SiteData } from './site-data.ts';

/** A known-item query. It succeeds if one of `expectedUrls` is among the first `maxRank` results. */
export interface KnownItem {
  kind: string;
  text: string;
  expectedUrls: Set<string>;
  maxRank: number;
}

export const NOTE_QUERY_KINDS = ['Words of a note, in a row', 'Words of a note, scattered'];
export const TITLE_QUERY_KIND = 'Words of a title, no note';
export const TYPO_QUERY_KIND = 'Words with one typo, in the top five';

// Deliberately independent of the indexer's patterns, so that their gaps are detected.
const IDENTIFIER_PATTERNS = new Map([
  ['Flag', /(?<![\w-])--[a-z][\w-]*\w/g],
  ['CamelCase name', /\b(?:[A-Z][a-z]+){2,}\b/g],
  ['API version', /\b[a-z]+\/v\d+(?:(?:alpha|beta)\d+)?\b(?!\.\d)/g],
  ['CVE', /\bCVE-\d{4}-\d{4,}/g],
]);

const extractWords = (text: string): string[] => text.split(/\s+/).filter((word) => /^\p{L}{4,}$/u.test(word));

/** Deletes, inserts, replaces or transposes one letter, at any position of any word of `text`. */
function addTypo(text: string, random: SeededRandom): string {
  const letterIndexes = [...text.matchAll(/\S/g)].map(({ index }) => index);
  for (;;) {
    const index = letterIndexes[random.nextInt(letterIndexes.length)] ?? 0;
    const [before, letter, after] = [text.slice(0, index), text.charAt(index), text.slice(index + 1)];
    const otherLetter = String.fromCharCode(97 + random.nextInt(26));
    const transposed = /^\S/.test(after) ? after.charAt(0) + letter + after.slice(1) : letter + after;
    const edits = [after, otherLetter + letter + after, otherLetter + after, transposed];
    const result = before + (edits[random.nextInt(edits.length)] ?? '');
    if (result.toLowerCase() !== text.toLowerCase()) return result;
  }
}

/**
 * Samples `count` queries (half identifiers, half 3-4 note words), plus title queries, and repeats each word
 * query with one typo. Skips kinds that the site lacks.
 */
export function sampleKnownItems(
  { documents, commits }: Pick<SiteData, 'documents' | 'commits'>,
  count: number,
  random: SeededRandom,
): KnownItem[] {
  const pickRandom = <T>(items: T[]): T | undefined => items[random.nextInt(items.length)];
  const changes = documents.filter(({ subject }) => typeof subject !== 'string');
  const results = changes.filter(({ backportOf }) => !backportOf);
  const getPrNumber = ({ subject }: SearchDocument): number | null => (typeof subject === 'string' ? null : subject.pr);

  type Sampler = () => KnownItem | undefined;
  const createSamplers = (
    kind: string,
    pool: SearchDocument[],
    maxRank: number,
    buildQuery: (searchDocument: SearchDocument) => string,
  ): Sampler[] =>
    pool.length === 0
      ? []
      : [
          () => {
            const searchDocument = pickRandom(pool);
            return (
              searchDocument && {
                kind,
                text: buildQuery(searchDocument),
                expectedUrls: new Set([searchDocument.url]),
                maxRank,
              }
            );
          },
        ];
  const createIdentifierSamplers = ([kind, pattern]: [string, RegExp]): Sampler[] => {
    const names = [...new Set(results.flatMap(({ note, title }) => `${note} ${title}`.match(pattern) ?? []))];
    const sampler: Sampler = () => {
      const text = pickRandom(names) ?? '';
      const mentionPattern = new RegExp(`(?<!\\w)${text}(?!${text.includes('-') ? '-?' : ''}\\w)`, 'i');
      const mentions = documents.filter(({ note, title, description }) =>
        mentionPattern.test(`${note} ${title} ${description}`),
      );
      return { kind, text, expectedUrls: new Set(mentions.map(({ url }) => url)), maxRank: 1 };
    };
    return names.length > 0 ? [sampler] : [];
  };
  const pickWords = (text: string, isConsecutive: boolean): string => {
    const [words, size] = [extractWords(text), 3 + random.nextInt(2)];
    if (isConsecutive) words.splice(0, random.nextInt(words.length - size + 1));
    else while (words.length > size) words.splice(random.nextInt(words.length), 1);
    return words.slice(0, size).join(' ');
  };

  const sampleCommit: Sampler = () => {
    const [hash = '', documentId = NaN] = pickRandom(commits) ?? [];
    const expectedUrls = new Set([documents[documentId]?.url ?? '']);
    return { kind: 'Commit', text: hash.slice(0, pickRandom([8, 12, 40])), expectedUrls, maxRank: 1 };
  };
  const releases = documents.filter(({ subject }) => subject === 'Release');
  const identifiers = [
    ...createSamplers(
      'PR number',
      changes.filter(getPrNumber),
      1,
      (searchDocument) => `${random.nextBoolean(0.5) ? '#' : ''}${String(getPrNumber(searchDocument))}`,
    ),
    ...(commits.length > 0 ? [sampleCommit] : []),
    ...createSamplers('Version', releases, 1, ({ title }) =>
      random.nextBoolean(0.5) ? title : title.replace(/^v/, ''),
    ),
    ...[...IDENTIFIER_PATTERNS].flatMap(createIdentifierSamplers),
  ];
  const withNote = results.filter(({ note }) => extractWords(note).length >= 4);
  const withTitleOnly = results.filter(({ note, title }) => note === '' && extractWords(title).length >= 4);
  const words = NOTE_QUERY_KINDS.flatMap((kind, index) =>
    createSamplers(kind, withNote, 5, ({ note }) => pickWords(note, index === 0)),
  );
  const titles = createSamplers(TITLE_QUERY_KIND, withTitleOnly, 5, ({ title }) => pickWords(title, true));

  const takeSamples = (samplers: Sampler[], size: number): KnownItem[] =>
    Array.from({ length: size }, (_, index) => samplers[index % samplers.length]?.() ?? []).flat();
  const items = [
    ...takeSamples(identifiers, count / 2),
    ...takeSamples(words, count / 2),
    ...takeSamples(titles, count / 6),
  ];
  const wordItems = items.filter(({ maxRank }) => maxRank > 1);
  return [...items, ...wordItems.map((item) => ({ ...item, kind: TYPO_QUERY_KIND, text: addTypo(item.text, random) }))];
}
