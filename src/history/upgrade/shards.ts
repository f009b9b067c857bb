import type { ReleaseSpan } from '../../model/change.ts';
import type { HistoryIndex, LinkedChange, OrderedRelease } from '../history-index.ts';

/**
 * Run-length encoding of a shard's view number by release index. Two tags with the same view reach the same changes of
 * the shard, so an upgrade between them does not need it.
 */
export type ShardViews = [place: number, view: number][];

export interface Shard<C> {
  changes: C[];
  views: ShardViews;
}

const LINK_FIELDS = ['originals', 'backports', 'possibleEquivalents', 'undoes', 'revertedBy', 'noteFrom'] as const;

/** Returns the connected components of the `LINK_FIELDS` graph, ordered by their newest change. */
function findConnectedComponents<C extends LinkedChange>(index: HistoryIndex<C, OrderedRelease>): C[][] {
  const visited = new Set<C>();
  const components: C[][] = [];
  for (const newest of index.changes.toReversed()) {
    if (visited.has(newest)) continue;
    const component = new Set([newest]);
    for (const member of component) {
      visited.add(member);
      for (const field of LINK_FIELDS)
        for (const neighbor of index.getChanges(member[field])) if (!visited.has(neighbor)) component.add(neighbor);
    }
    components.push([...component]);
  }
  return components.reverse();
}

function packComponents<C>(components: C[][], size: number): C[][] {
  const bins: C[][] = [];
  for (const component of components) {
    const last = bins.at(-1);
    if (last && last.length < size) for (const change of component) last.push(change);
    else bins.push([...component]);
  }
  return bins;
}

function computeViews(index: HistoryIndex<LinkedChange, OrderedRelease>, changes: LinkedChange[]): ShardViews {
  const distinctSpans = new Map<string, ReleaseSpan[]>();
  for (const { reachableFrom } of changes) for (const spans of reachableFrom) distinctSpans.set(String(spans), spans);

  // Partition refinement: each span list splits every view into the tags inside and outside it.
  const views = index.releases.map(() => 0);
  let viewCount = 0;
  for (const spans of distinctSpans.values()) {
    const split = new Map<number, number>();
    for (const [first, end] of spans) {
      for (
        let releaseIndex = index.getReleaseIndex(first), stop = index.getReleaseIndex(end);
        releaseIndex < stop;
        releaseIndex++
      ) {
        const view = views[releaseIndex] ?? 0;
        if (!split.has(view)) split.set(view, ++viewCount);
        views[releaseIndex] = split.get(view) ?? 0;
      }
    }
  }
  return views.flatMap((view, releaseIndex): ShardViews =>
    view === views[releaseIndex - 1] ? [] : [[releaseIndex, view]],
  );
}

/** Splits the released changes into shards of about `size`. A connected component is never split. */
export function shardHistory<C extends LinkedChange>(index: HistoryIndex<C, OrderedRelease>, size: number): Shard<C>[] {
  const getFirstReleaseIndex = (component: C[]): number =>
    component
      .flatMap(({ reachableFrom }) => reachableFrom.flat())
      .reduce((min, [tag]) => Math.min(min, index.getReleaseIndex(tag)), Infinity);
  const components = findConnectedComponents(index)
    .map((component) => ({ component, releaseIndex: getFirstReleaseIndex(component) }))
    .filter(({ releaseIndex }) => releaseIndex < Infinity);
  // Release branches overlap in time, so shard them by release: by date, an upgrade would load all of them.
  const { trunk = [], branches = [] } = Object.groupBy(components, ({ component }) =>
    component.length > 1 || component.some(({ branchOnly }) => branchOnly) ? 'branches' : 'trunk',
  );
  return [trunk, branches.sort((a, b) => a.releaseIndex - b.releaseIndex)]
    .flatMap((group) =>
      packComponents(
        group.map(({ component }) => component),
        size,
      ),
    )
    .map((changes) => ({ changes, views: computeViews(index, changes) }));
}

/** Whether an upgrade between the releases at `fromIndex` and `toIndex` needs the shard. */
export function isShardNeeded(views: ShardViews, fromIndex: number, toIndex: number): boolean {
  const getView = (releaseIndex: number): number | undefined => views.findLast(([start]) => start <= releaseIndex)?.[1];
  return getView(fromIndex) !== getView(toIndex);
}
