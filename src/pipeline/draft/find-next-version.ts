import type { Config } from '../../config/schema.ts';
import { selectBump } from '../../history/draft/bump.ts';
import { getNextTag, type NextTag } from '../../history/draft/next-tag.ts';
import type { Reporter } from '../../model/reporter.ts';
import type { OpenedSource } from '../open-source.ts';
import { locatePosition } from './locate-position.ts';
import { readPendingChanges } from './read-pending.ts';
import type { Target } from './resolve-target.ts';
import { selectPackage } from './select-package.ts';

export interface NextVersion extends NextTag {
  /** Set to the last final release if nothing has changed since. */
  unchangedSince: string | undefined;
  /** The names of the other packages that are still in the repository. */
  otherPackages: string[];
}

/** Computes the next tag of a package, or of the main one, from the commits since its last release. */
export async function findNextVersion(
  opened: OpenedSource,
  { target, packageName }: { target: Target; packageName?: string | undefined },
  config: Config,
  reporter: Reporter,
): Promise<NextVersion> {
  const { commit } = target;
  const selection = await selectPackage(opened, { commit, name: packageName }, config);
  const position = await locatePosition(opened, target, { series: selection.selected.series, ...selection });
  const { base, prerelease, line } = position;
  // What a prerelease contains is already reflected in its number.
  const baseCommits = [base, prerelease].flatMap((version) => version?.commit ?? []);
  const range = { commit, baseCommits, includeTrunk: line?.numbers.length === 1 };
  // Without a final release, the changes do not affect the number.
  const evidence = base ? await readPendingChanges(opened, range, selection, config, reporter) : [];
  return {
    ...getNextTag(position, selectBump(evidence ?? [], base?.numbers[0] === 0)),
    unchangedSince: evidence === null && !prerelease ? base?.tag : undefined,
    otherPackages: selection.others.flatMap(({ name, isRetired }) => (isRetired ? [] : name)),
  };
}
