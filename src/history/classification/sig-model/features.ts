import type { Change } from '../../../model/change.ts';
import type { WeightedFiles } from '../ownership/weighted-files.ts';
import { memoize } from '../memoize.ts';
import { getBaseName, getDirectory } from '../paths.ts';
import { type SparseVector, SparseAccumulator } from './sparse-vector.ts';

/** The model input for a change. Keys of `paths`, `words` and `author` index `FeatureExtractor.vocabulary`. */
export interface Features {
  /** The changed files and their ancestor directories. */
  paths: SparseVector;
  /** The words of the title and note. */
  words: SparseVector;
  author: SparseVector;
  /** The SIGs whose names occur in the paths or words, keyed by SIG index. */
  sigNames: Required<SparseVector>;
}

export const FEATURE_GROUPS = ['paths', 'words', 'author'] as const;
export type FeatureGroup = (typeof FEATURE_GROUPS)[number];

export interface FeatureExtractor {
  extract: (change: Change, weightedFiles: WeightedFiles) => Features;
  /** The first-seen text of each feature, by feature key. */
  vocabulary: Record<FeatureGroup, string[]>;
}

/** Number of leading characters of the title and note to tokenize. */
const MAX_TEXT_LENGTH = 400;
const MIN_FILE_SHARE = 0.01;
/** Weights of a SIG name that occurs in all of a change's paths, and in its text. */
const NAME_IN_PATH_WEIGHT = 0.5;
const NAME_IN_TEXT_WEIGHT = 0.3;

/** Splits camel case: `NodeSelector` is two words, and `PVCs` is one. */
const splitWords = (text: string): string[] =>
  text.match(/\p{Lu}+(?:s\b|(?!\p{Ll}))\d*|\p{L}[\p{Ll}\p{Lo}\d]+/gu) ?? [];

/** Strips common suffixes, so that scheduler, scheduling and scheduled share a stem. */
const stemWord = (word: string): string => word.toLowerCase().replace(/(?<=....)(?:ing|ers?|ed|es|s|e)$/, '');

export function createFeatureExtractor(sigs: string[]): FeatureExtractor {
  const vocabulary: Record<FeatureGroup, string[]> = { paths: [], words: [], author: [] };
  const createInterner = (group: FeatureGroup, normalize: (text: string) => string): ((text: string) => number) => {
    const keys = new Map<string, number>();
    return (text) => keys.getOrInsertComputed(normalize(text), () => vocabulary[group].push(text) - 1);
  };
  const getWordKey = createInterner('words', stemWord);
  const getAuthorKey = createInterner('author', (name) => name.toLowerCase());

  const sigByStem = new Map(sigs.map((sig, index) => [stemWord(sig.replaceAll('-', '')), index]));
  // SIG names of four or more letters also match as a prefix: auth in authentication.
  const findSigInWord = (word: string): number[] => {
    const stem = stemWord(word).slice(0, 60);
    for (let end = stem.length; end >= Math.min(4, stem.length) && end > 0; end--) {
      const sig = sigByStem.get(stem.slice(0, end));
      if (sig !== undefined) return [sig];
    }
    return [];
  };

  const findSigsInName = memoize((name: string) => splitWords(name).flatMap(findSigInWord));
  const computePathFeatures = (path: string): { paths: number[]; sigs: number[] } => {
    if (path === '') return { paths: [], sigs: [] };
    const parent = getPathFeatures(getDirectory(path));
    const namedSigs = findSigsInName(getBaseName(path));
    return {
      paths: [...parent.paths, vocabulary.paths.push(path) - 1],
      sigs: namedSigs.length > 0 ? [...new Set([...parent.sigs, ...namedSigs])] : parent.sigs,
    };
  };
  const getPathFeatures = memoize(computePathFeatures);

  const getWordFeatures = memoize((word: string) => ({ key: getWordKey(word), sigs: findSigInWord(word) }));
  const getAuthorFeatures = memoize((author: string | null): SparseVector => ({
    keys: author === null ? [] : [getAuthorKey(author)],
  }));

  const [paths, words, sigNames, sigNamesInText] = [
    new SparseAccumulator(),
    new SparseAccumulator(),
    new SparseAccumulator(),
    new SparseAccumulator(),
  ];
  const extract = (change: Change, { files, shares }: WeightedFiles): Features => {
    files.forEach((file, index) => {
      const share = shares[index] ?? 0;
      if (share < MIN_FILE_SHARE && share * files.length < 1) return;
      const pathFeatures = getPathFeatures(file.path);
      for (const pathKey of pathFeatures.paths) paths.add(pathKey, share);
      for (const sig of pathFeatures.sigs) sigNames.add(sig, NAME_IN_PATH_WEIGHT * share);
    });
    for (const word of splitWords(`${change.title} ${change.note ?? ''}`.slice(0, MAX_TEXT_LENGTH))) {
      const { key, sigs } = getWordFeatures(word);
      words.add(key, 1);
      for (const sig of sigs) sigNamesInText.add(sig, 1);
    }
    sigNamesInText.drain((sig) => sigNames.add(sig, NAME_IN_TEXT_WEIGHT));
    return {
      paths: paths.takeVector(),
      words: { keys: words.takeVector().keys },
      author: getAuthorFeatures(change.author),
      sigNames: sigNames.takeVector(),
    };
  };
  return { extract, vocabulary };
}
