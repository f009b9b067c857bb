import type { Change } from '../../model/change.ts';
import { getReachingRefs } from '../graph/reachability.ts';
import { intersection, isSubset, NO_REFS, union, type RefSet } from '../graph/ref-set.ts';
import type { ChangeGraph } from './change-graph.ts';
import type { OwnedHash } from './reference-index.ts';

/** Tracks the refs on which separate cherry-picks together cover all commits of a pull request. */
export class PartialPickIndex {
  private readonly refsByPickedHash = new Map<string, RefSet>();
  private readonly completeRefsCache = new Map<Change, RefSet>();
  private readonly graph: ChangeGraph;

  constructor(graph: ChangeGraph) {
    this.graph = graph;
  }

  add(pick: Change, sources: OwnedHash[]): void {
    const reach = getReachingRefs(pick, this.graph.reachability);
    for (const { hash } of sources)
      this.refsByPickedHash.set(hash, union(this.refsByPickedHash.get(hash) ?? NO_REFS, reach));
  }

  /** Whether every ref that reaches `pick` has all commits of `original`. Call only after the last `add`. */
  isFullyPicked(original: Change, pick: Change): boolean {
    const completeRefs = this.completeRefsCache.get(original) ?? this.findCompleteRefs(original);
    this.completeRefsCache.set(original, completeRefs);
    const reach = getReachingRefs(pick, this.graph.reachability);
    return reach !== NO_REFS && isSubset(reach, completeRefs);
  }

  private findCompleteRefs(original: Change): RefSet {
    const [first = NO_REFS, ...rest] = this.graph
      .getCommits(original)
      .map(({ hash }) => this.refsByPickedHash.get(hash) ?? NO_REFS);
    return rest.reduce(intersection, first);
  }
}
