import type { Change } from '../../model/change.ts';
import type { Classification } from './classification.ts';

export interface InheritanceRules<Source extends string> {
  /** Returns the classification that takes precedence over inheritance, if any. */
  getExplicit: (change: Change) => Classification<Source> | undefined;
  /** Returns the ids of the changes to inherit from. */
  getParentIds: (change: Change) => string[];
  /** Returns the classification to use when no parent has one. */
  getFallback: (change: Change) => Classification<Source> | null;
}

const SOURCES_BY_PRIORITY = ['stated', 'owners', 'inferred'];

function mergeParentClassifications<Source extends string>(
  change: Change,
  parentChanges: Change[],
  classifications: Map<Change, Classification<Source> | null>,
): Classification<Source> | null {
  const inherited = parentChanges.flatMap((parent): [Change, Classification<Source>][] => {
    const classification = classifications.get(parent);
    return classification?.ids.length ? [[parent, classification]] : [];
  });
  const [weakest] = inherited.toSorted(
    ([, a], [, b]) => SOURCES_BY_PRIORITY.indexOf(b.source) - SOURCES_BY_PRIORITY.indexOf(a.source),
  );
  if (!weakest) return null;
  const [{ id, pr }, { source }] = weakest;
  const reason = `it ${change.undoes.includes(id) ? 'reverts' : 'is a backport of'} ${pr === null ? id : `#${pr}`}`;
  const ids = [...new Set(inherited.flatMap(([, classification]) => classification.ids))];
  return { ids, source, reason: source === 'stated' ? null : reason };
}

/** Classifies each change after its parents. Parents may be merged later than the change, or form a cycle. */
export function classifyWithInheritance<Source extends string>(
  changes: Change[],
  { getExplicit, getParentIds, getFallback }: InheritanceRules<Source>,
): Map<Change, Classification<Source> | null> {
  const byId = new Map(changes.map((change) => [change.id, change]));
  const classifications = new Map<Change, Classification<Source> | null>();
  const visited = new Set<Change>();
  const stack = changes.toReversed();
  for (let change = stack.pop(); change; change = stack.pop()) {
    if (classifications.has(change)) continue;
    const ids = getParentIds(change);
    if (ids.length === 0) {
      classifications.set(change, getExplicit(change) ?? getFallback(change));
      continue;
    }
    const parents = ids.flatMap((id) => byId.get(id) ?? []);
    if (visited.has(change)) {
      classifications.set(
        change,
        getExplicit(change) ?? mergeParentClassifications(change, parents, classifications) ?? getFallback(change),
      );
    } else {
      visited.add(change);
      stack.push(change, ...parents.filter((parent) => !visited.has(parent)));
    }
  }
  return classifications;
}
