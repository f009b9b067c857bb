import { assignKinds } from '../../../src/history/classification/assign-kinds.ts';
import { assignSigs } from '../../../src/history/classification/assign-sigs.ts';
import type { FacetInput, FacetConfig } from '../../../src/history/classification/classification.ts';
import { parseConventionalCommit } from '../../../src/parsers/message/notes/conventional-commit.ts';
import type { Change } from '../../../src/model/change.ts';

/** A held-out label (`expected`) and the classifier's output (`predicted`). */
export interface Prediction {
  expected: string[];
  predicted: string[];
  source: string | null;
}

type Files = Pick<FacetInput, 'paths' | 'ownership'>;

const FOLD_COUNT = 5;

/** Excludes backports and reverts, whose labels may be inherited. */
const isOriginal = (change: Change): boolean => change.originals.length + change.undoes.length === 0;

const getExplicitSigs = (change: Change): string[] =>
  change.sigSource === 'stated' && isOriginal(change) ? change.sigs : [];

/**
 * Runs 5-fold cross-validation, grouped by author. Holding out single changes would overestimate accuracy, because most
 * unlabelled changes are by authors who never specify a SIG.
 */
export function holdOutSigs(changes: Change[], files: Files, config: FacetConfig): Prediction[] {
  const byAuthor = Map.groupBy(
    changes.filter((change) => getExplicitSigs(change).length > 0),
    ({ author, id }) => author ?? id,
  );
  const folds = Map.groupBy(byAuthor.values(), (_, index) => index % FOLD_COUNT);
  return [...folds.values()].flatMap((fold) => {
    const heldOut = new Map(fold.flat().map((change) => [change.id, change.sigs]));
    const copies = changes.map((change) => ({
      ...change,
      sigs: heldOut.has(change.id) ? [] : getExplicitSigs(change),
    }));
    assignSigs(copies, { ...files, mentionedSigs: new Map() }, config);
    return copies.flatMap(({ id, sigs, sigSource }) => {
      const expected = heldOut.get(id);
      return expected ? { expected, predicted: sigs, source: sigSource } : [];
    });
  });
}

/** Kind classification is rule-based, so all labels can be held out at once. */
export function holdOutKinds(changes: Change[], files: Files, config: FacetConfig): Prediction[] {
  // A Conventional Commits title would leak the label.
  const labelled = changes.filter(
    (change) => change.kindSource === 'stated' && isOriginal(change) && !parseConventionalCommit(change.title),
  );
  const copies = labelled.map((change): Change => ({ ...change, kinds: [] }));
  assignKinds(copies, { ...files, mentionedSigs: new Map() }, config);
  return copies.map(({ kinds, kindSource }, index) => ({
    expected: labelled[index]?.kinds ?? [],
    predicted: kinds,
    source: kindSource,
  }));
}
