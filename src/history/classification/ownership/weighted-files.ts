import type { Change } from '../../../model/change.ts';
import { type OwnerMatch, createOwnerResolver } from './owner-resolver.ts';
import type { FacetInput } from '../classification.ts';
import { memoize } from '../memoize.ts';
import { createMovedPathResolver } from './moved-files.ts';
import { getFileWeight, getDirectory } from '../paths.ts';
import type { NameIndex } from '../name-index.ts';

export interface ChangedFile {
  /** The current path, after moves. */
  path: string;
  moved: boolean;
  weight: number;
  owner: OwnerMatch | null;
  /** Shared counter of the current change's files with the same directory and weight. */
  siblings: { count: number };
}

/** The files of a change and their normalized weights. `shares` sums to 1. */
export interface WeightedFiles {
  files: ChangedFile[];
  shares: number[];
}

export function createFileWeigher(
  changes: Change[],
  input: FacetInput,
  sigs: NameIndex,
): (change: Change) => WeightedFiles {
  const { ownership } = input;
  const getPaths = (change: Change): string[] => input.paths.get(change.id) ?? [];
  const mainline = changes.filter((change) => !change.branchOnly).map(getPaths);
  const getCurrentPath = ownership ? createMovedPathResolver(mainline, ownership.files) : (path: string) => path;
  const findOwner = ownership ? createOwnerResolver(ownership, sigs) : () => null;
  const getSiblingCounter = memoize((_directory: string) => memoize((_weight: number) => ({ count: 0 })));

  const getChangedFile = memoize((originalPath: string): ChangedFile => {
    const path = getCurrentPath(originalPath);
    const owner = findOwner(path);
    const weight = getFileWeight(originalPath, owner?.file === 'CODEOWNERS');
    const siblings = getSiblingCounter(getDirectory(path))(weight);
    return { path, moved: path !== originalPath, weight, owner, siblings };
  });

  return (change) => {
    const files = getPaths(change).map(getChangedFile);
    for (const { siblings } of files) siblings.count++;
    // The total weight of a directory grows with the square root of its file count.
    const weights = files.map(({ weight, siblings }) => weight / Math.sqrt(siblings.count));
    for (const { siblings } of files) siblings.count = 0;
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    return { files, shares: weights.map((weight) => weight / total) };
  };
}
