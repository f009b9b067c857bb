import { parseBackportTitle } from '../../parsers/message/references/backport-title.ts';
import type { Change } from '../../model/change.ts';
import { getCommitSubject } from '../graph/commit-graph.ts';
import type { Draft } from '../records/draft.ts';
import type { ChangeGraph } from './change-graph.ts';
import { groupHashesByOwner, parseCommitReferences, type ReferenceIndex } from './reference-index.ts';
import { stripPrNumbers } from './subjects.ts';
import { TitleIndex } from './title-index.ts';

/** Resolves the PR numbers, commit hashes and titles that a revert names to changes. */
export class RevertResolver {
  private readonly byTitle = new TitleIndex<Change>();
  private readonly graph: ChangeGraph;
  private readonly references: ReferenceIndex;

  /** `changes` must be oldest first. */
  constructor(changes: Change[], graph: ChangeGraph, references: ReferenceIndex) {
    this.graph = graph;
    this.references = references;
    for (const owner of changes) {
      const commits = graph.getCommits(owner);
      // The title of several commits with one trailer is the subject of the first, and does not name the others.
      if (commits.length > 1 && graph.getCandidate(owner)?.header?.style === 'trailer') continue;
      const titles = [owner.title, ...(commits.length === 1 ? commits.map(getCommitSubject) : [])];
      // A revert on a release branch may omit the `[1.2]` prefix of the backport's title.
      if (graph.isOnReleaseBranch(owner)) titles.push(parseBackportTitle(owner.title).text);
      const order = graph.reachability.occurrences.get(owner.id)?.[0]?.order ?? Infinity;
      for (const title of new Set(titles.map(stripPrNumbers))) this.byTitle.add({ title, order, owner });
    }
  }

  findTargets({ change, reverts }: Draft): Change[] {
    const { references } = this;
    const inner = this.graph.getCommits(change).map((commit) => parseCommitReferences(commit)?.reverts.commits ?? []);
    // Use inner commits only if all are reverts: a PR with other commits may reapply the target.
    const innerHashes = inner.every((hashes) => hashes.length > 0) ? inner.flat() : [];
    const named = [
      ...references.findByPrNumbers(reverts.prs),
      ...groupHashesByOwner(references.findByHashes([...reverts.commits, ...innerHashes])).flatMap(([owner, hashes]) =>
        references.isFullyReferenced(owner, hashes) ? owner : [],
      ),
    ].filter((other) => other !== change);
    return [...new Set(named.length > 0 ? named : this.findByTitles(reverts.titles, change))];
  }

  private findByTitles(titles: string[], revert: Change): Change[] {
    const orders = this.graph.reachability.occurrences.get(revert.id)?.map(({ order }) => order) ?? [Infinity];
    const maxOrder = orders.reduce((a, b) => Math.max(a, b));
    const isEligible = (target: Change): boolean => this.graph.precedes(target, revert);
    return titles.flatMap((title) => this.byTitle.findLatest(stripPrNumbers(title), maxOrder, isEligible) ?? []);
  }
}
