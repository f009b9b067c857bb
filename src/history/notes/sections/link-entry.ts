import type { Change } from '../../../model/change.ts';
import type { ChangelogEntry } from '../../../parsers/changelog/types.ts';
import type { LinkScope } from './link-scope.ts';
import { extractSummaryStems, getContainment, getSimilarity, type WordingDocument } from './wording.ts';

export interface LinkContext {
  scope: LinkScope;
  findByPr: (pr: number) => Change | undefined;
  findByCommit: (hash: string) => Change | undefined;
  /** Whether a change outside `scope` may be in the release through a backport that was not recognised. */
  isPlausible: (change: Change) => boolean;
}

/** An issue that more changes of one release fix is an umbrella, and does not identify the changes of a note. */
const MAX_CHANGES_PER_ISSUE = 3;
/** The least similarity of the best match, and the lead that it needs over any other change. */
interface Threshold {
  similarity: number;
  margin: number;
}

const FRAGMENT_THRESHOLD: Threshold = { similarity: 0.8, margin: 0.15 };
const SUMMARY_THRESHOLD: Threshold = { similarity: 0.7, margin: 0.15 };
/** For changes that also mention the number that the entry cites. */
const SUPPORTED_THRESHOLD: Threshold = { similarity: 0.3, margin: 0.05 };
const MIN_ADDED_CONTAINMENT = 0.9;
const MIN_STEM_COUNT = 3;

const isCopyOf = (a: Change, b: Change): boolean =>
  [a.id, ...a.originals].some((id) => id === b.id || b.originals.includes(id));

/** Returns the change whose document is clearly the most similar to `stems`. */
function findClearMatch(stems: Set<string>, documents: WordingDocument<Change>[], threshold: Threshold): Change[] {
  const [best, ...others] = documents
    .map(({ value, stems: documentStems }) => ({ value, similarity: getSimilarity(stems, documentStems) }))
    .sort((a, b) => b.similarity - a.similarity);
  if (!best || best.similarity < threshold.similarity) return [];
  const runnerUp = others.find(({ value }) => !isCopyOf(value, best.value))?.similarity ?? 0;
  const isClear = best.similarity - runnerUp >= threshold.margin || (best.similarity === 1 && runnerUp < 1);
  return isClear ? [best.value] : [];
}

function findCited(entry: ChangelogEntry, { scope, findByPr, findByCommit, isPlausible }: LinkContext): Change[] {
  const getPrs = (numbers: number[]): Change[] => numbers.flatMap((number) => findByPr(number) ?? []);
  const commits = entry.commits.flatMap((hash) => findByCommit(hash) ?? []);
  const inScope = [...getPrs([...entry.prs, ...entry.numbers, ...entry.issues]), ...commits].filter((change) =>
    scope.has(change),
  );
  if (inScope.length > 0) return inScope;
  // An issue tracker may have its own numbering, so `entry.issues` count only inside the release.
  return [...getPrs([...entry.prs, ...entry.numbers]), ...commits].filter(isPlausible);
}

function findByIssue(entry: ChangelogEntry, stems: Set<string>, scope: LinkScope): Change[] {
  const numbers = [...entry.prs, ...entry.issues, ...entry.numbers];
  const lookUp = (keys: string[]): Change[] => [
    ...new Set(keys.flatMap((key) => [...(scope.getReferenceIndex().get(key) ?? [])])),
  ];
  const narrow = (changes: Change[], maxCount: number): Change[] => {
    if (removeCopies(changes).length <= maxCount) return changes;
    const documents = changes.flatMap((value) =>
      scope.getSummaries(value).map((summary) => ({ value, stems: summary })),
    );
    // A title corresponds to the first sentence, and the details after it lower the similarity.
    const headlineStems = extractSummaryStems(entry.text.split(/\n|\.\s/, 1)[0] ?? '');
    const matches = findClearMatch(headlineStems, documents, SUPPORTED_THRESHOLD);
    return matches.length > 0 ? matches : findClearMatch(stems, documents, SUPPORTED_THRESHOLD);
  };
  const fixing = lookUp([...entry.advisoryIds, ...numbers.map((number) => `fixes #${number}`)]).filter(
    // A backport inherits the CVEs of the commit that it names, which may be a mistake.
    ({ title }) =>
      !/\bCVE-\d/.test(title) ||
      entry.advisoryIds.every((id) => !id.startsWith('CVE')) ||
      entry.advisoryIds.some((id) => title.includes(id)),
  );
  if (fixing.length > 0) return narrow(fixing, Math.max(MAX_CHANGES_PER_ISSUE, numbers.length));
  return narrow(lookUp(numbers.map((number) => `mentions #${number}`)), 1);
}

/** Returns the first change that added the entry's words to a changelog. Later ones only edited the line. */
function findByAddedText(stems: Set<string>, scope: LinkScope): Change[] {
  const adding = scope
    .getAddedTextSearch()(stems)
    .filter((added) => getContainment(stems, added.stems) >= MIN_ADDED_CONTAINMENT);
  const complete = adding.find((added) => stems.isSubsetOf(added.stems));
  return [(complete ?? adding[0])?.value ?? []].flat();
}

/** Removes duplicates, and the backports whose original is listed. */
function removeCopies(changes: Change[]): Change[] {
  const ids = new Set(changes.map(({ id }) => id));
  return [...new Set(changes)].filter(({ originals }) => !originals.some((id) => ids.has(id)));
}

/** Returns the changes that `entry` describes, by the first method that finds any. No link is better than a wrong one. */
export function linkEntry(entry: ChangelogEntry, context: LinkContext): Change[] {
  const { scope } = context;
  const cited = findCited(entry, context);
  if (cited.some((change) => scope.has(change))) return removeCopies(cited);

  const stems = extractSummaryStems(entry.text);
  const isDistinctive = stems.size >= MIN_STEM_COUNT;
  const methods = [
    (): Change[] => findClearMatch(stems, scope.getFragmentSearch()(stems), FRAGMENT_THRESHOLD),
    (): Change[] => findByIssue(entry, stems, scope),
    (): Change[] => (isDistinctive ? findByAddedText(stems, scope) : []),
    (): Change[] => (isDistinctive ? findClearMatch(stems, scope.getSummarySearch()(stems), SUMMARY_THRESHOLD) : []),
  ];
  const found = methods
    .values()
    .map((findChanges) => findChanges())
    .find(({ length }) => length > 0);
  return removeCopies([...cited, ...(found ?? [])]);
}
