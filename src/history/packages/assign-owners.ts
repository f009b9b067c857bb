import type { Change } from '../../model/change.ts';
import type { Release } from '../../model/release.ts';
import { getReachingRefs, type Reachability } from '../graph/reachability.ts';
import { NO_REFS, createRefRange, difference, intersects, union, type RefSet } from '../graph/ref-set.ts';
import { getParentDirectory } from './directory-index.ts';
import type { LocatedPackage } from './find-packages.ts';

/** A package with the ref numbers of its releases. `end` is exclusive. */
export interface Owner extends LocatedPackage {
  start: number;
  end: number;
  refs: RefSet;
}

function createOwners(packages: LocatedPackage[], releases: Release[]): Owner[] {
  const bySeries = Map.groupBy(releases.entries(), ([, { series }]) => series);
  return packages
    .filter(({ aliasOf }) => aliasOf === null)
    .map((located) => {
      const entries = bySeries.get(located.series) ?? [];
      const start = entries[0]?.[0] ?? 0;
      return { ...located, start, end: start + entries.length, refs: createRefRange(start, start + entries.length) };
    });
}

/** Creates a function that returns the owners of the innermost package directory that contains a path. */
function createPathResolver(owners: Owner[]): (path: string) => Owner[] {
  const byPath = new Map<string, Owner[]>([['', []]]);
  for (const owner of owners) for (const directory of owner.directories) byPath.getOrInsert(directory, []).push(owner);
  const resolvePath = (path: string): Owner[] =>
    byPath.getOrInsertComputed(path, () => resolvePath(getParentDirectory(path)));
  return resolvePath;
}

/** Returns the packages that each of `changes` (oldest first) belongs to, in the order of their releases. */
export function assignOwners(
  changes: Change[],
  packages: LocatedPackage[],
  paths: Map<string, string[]>,
  reachability: Reachability,
): (change: Change) => Owner[] {
  const owners = createOwners(packages, reachability.releases).sort((a, b) => a.start - b.start);
  const rootOwners = owners.filter(({ directories }) => directories.length === 0);
  if (rootOwners.length === owners.length) return () => owners;

  const resolvePath = createPathResolver(owners);
  const ownersByChange = new Map<Change, Set<Owner>>();
  const usages = new Map<Owner, { firstIndex: number; reach: RefSet }>();
  for (const [changeIndex, change] of changes.entries()) {
    const changedPaths = paths.get(change.id);
    if (!changedPaths) continue;
    const touched = new Set(changedPaths.flatMap(resolvePath));
    for (const owner of touched) {
      const usage = usages.getOrInsert(owner, { firstIndex: changeIndex, reach: NO_REFS });
      usage.reach = union(usage.reach, getReachingRefs(change, reachability));
    }
    ownersByChange.set(change, touched);
  }

  const formerMainRefs = owners.flatMap(({ isFormerMain, refs }) => (isFormerMain ? refs : [])).reduce(union, NO_REFS);
  // A package with releases from before its directory existed was at the repository's root then.
  for (const [owner, { firstIndex, reach }] of usages) {
    const refs = owner.series === packages[0]?.series ? union(owner.refs, formerMainRefs) : owner.refs;
    const refsAtRoot = difference(refs, reach);
    if (!intersects(refsAtRoot, refs)) continue;
    for (const [changeIndex, change] of changes.entries()) {
      const isAtRoot = changeIndex < firstIndex || intersects(getReachingRefs(change, reachability), refsAtRoot);
      if (isAtRoot && paths.get(change.id)?.some((path) => resolvePath(path).length === 0))
        ownersByChange.get(change)?.add(owner);
    }
  }

  return (change) => {
    const touched = ownersByChange.get(change);
    return touched ? [...rootOwners, ...touched].sort((a, b) => a.start - b.start) : owners;
  };
}
