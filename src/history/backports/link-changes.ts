import type { Change } from '../../model/change.ts';
import type { Draft } from '../records/draft.ts';
import type { ChangeGraph } from './change-graph.ts';
import type { ChangeContents } from './content-index.ts';
import { hasReliablePickNumbers, matchBackports, type BackportMatch } from './match-backports.ts';
import { ReferenceIndex } from './reference-index.ts';
import { RevertResolver } from './revert-resolver.ts';

/** The links of a change, as objects instead of ids. */
export interface ChangeLinks {
  originals: Change[];
  backports: Change[];
  /** The reverts that target the change directly, excluding their backports. */
  reverts: Change[];
}

const getPrNumbers = (changes: Change[]): number[] => changes.flatMap(({ pr }) => pr ?? []);
const deduplicate = <T>(items: T[]): T[] => [...new Set(items)];

/** Resolves chains of cherry-picks to their root originals. In a cycle, the oldest change is the original. */
function resolveRootOriginals(picked: Map<Change, Change[]>): Map<Change, Change[]> {
  const originals = new Map<Change, Change[]>();
  const visited = new Set<Change>();
  // Iterative, because a chain of cherry-picks can exceed the call stack depth.
  function visit(start: Change): void {
    const stack = [start];
    for (let change = stack.at(-1); change; change = stack.at(-1)) {
      const sources = picked.get(change) ?? [];
      if (!visited.has(change)) {
        visited.add(change);
        for (const source of sources.toReversed()) if (!visited.has(source)) stack.push(source);
        continue;
      }
      stack.pop();
      if (originals.has(change)) continue;
      const roots = sources.flatMap((source) => {
        const sourceRoots = originals.get(source);
        return sourceRoots?.length === 0 ? source : (sourceRoots ?? []);
      });
      originals.set(change, deduplicate(roots));
    }
  }
  const isInCycle = (change: Change): boolean =>
    picked.get(change)?.some((source) => picked.get(source)?.includes(change)) ?? false;
  for (const change of [...[...picked.keys()].filter(isInCycle).reverse(), ...picked.keys()]) visit(change);
  return originals;
}

/** Records each look-alike on both changes. A look-alike of a backport is one of its originals. */
function linkPossibleEquivalents(matches: Map<Change, BackportMatch>, originalsByChange: Map<Change, Change[]>): void {
  for (const [change, { possibleOriginals }] of matches) {
    const originals = new Set(originalsByChange.get(change));
    const roots = possibleOriginals.flatMap((other) => {
      const otherOriginals = originalsByChange.get(other) ?? [];
      return otherOriginals.length === 1 ? otherOriginals : other;
    });
    for (const other of new Set(roots).difference(originals.add(change))) {
      if (change.possibleEquivalents.includes(other.id) || other.originals.includes(change.id)) continue;
      change.possibleEquivalents.push(other.id);
      other.possibleEquivalents.push(change.id);
    }
  }
}

/** Links backports and reverts in both directions, in place. The result contains only changes that have a link. */
export function linkChanges(drafts: Draft[], graph: ChangeGraph, contents: ChangeContents): Map<Change, ChangeLinks> {
  const links = new Map<Change, ChangeLinks>();
  const getLinks = (change: Change): ChangeLinks =>
    links.getOrInsert(change, { originals: [], backports: [], reverts: [] });

  const changes = drafts.map(({ change }) => change);
  const references = new ReferenceIndex(changes, graph);
  const matches = matchBackports(drafts, { graph, references, contents });
  const picked = new Map<Change, Change[]>();
  for (const [change, { originals }] of matches) if (originals.length > 0) picked.set(change, originals);
  const originalsByChange = resolveRootOriginals(picked);
  const knownPrs = new Set(getPrNumbers(changes));
  for (const { change, picks } of drafts) {
    const originals = originalsByChange.get(change) ?? [];
    const named = originals.length > 0 ? getPrNumbers([...(picked.get(change) ?? []), ...originals]) : [];
    change.backportOf = deduplicate([
      ...named,
      ...picks.prs.filter((pr) => !knownPrs.has(pr) && hasReliablePickNumbers(change, graph)),
    ]);
    change.originals = originals.map(({ id }) => id);
    change.hasOwnCommits = originals.length > 0 && matches.get(change)?.hasOwnCommits === true;
    for (const original of originals) {
      getLinks(change).originals.push(original);
      getLinks(original).backports.push(change);
      original.backports.push(change.id);
    }
  }
  linkPossibleEquivalents(matches, originalsByChange);

  const resolver = new RevertResolver(changes, graph, references);
  const targetsByRevert = new Map<Change, Change[]>();
  for (const draft of drafts) {
    const targets = draft.change.originals.length > 0 ? [] : resolver.findTargets(draft);
    if (targets.length > 0) targetsByRevert.set(draft.change, targets);
    for (const target of targets) getLinks(target).reverts.push(draft.change);
  }
  for (const { change, reverts } of drafts) {
    const originals = links.get(change)?.originals ?? [];
    // The backport of a revert also reverts the target's backport on its line.
    const targets = [change, ...originals].flatMap((revert) => targetsByRevert.get(revert) ?? []);
    const revertedBackports = targets
      .flatMap((target) => getLinks(target).backports)
      .filter(
        (pick) =>
          graph.precedes(pick, change) && getLinks(pick).originals.every((original) => targets.includes(original)),
      );
    const allTargets = deduplicate([...targets, ...revertedBackports]).filter((target) => target !== change);
    change.undoes = allTargets.map(({ id }) => id);
    change.reverts = deduplicate([...getPrNumbers(allTargets), ...reverts.prs.filter((pr) => !knownPrs.has(pr))]);
    for (const target of allTargets) target.revertedBy.push(change.id);
  }
  return links;
}
