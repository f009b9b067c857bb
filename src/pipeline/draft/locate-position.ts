import type { ReleasePosition } from '../../history/draft/next-tag.ts';
import {
  compareTokens,
  compareVersions,
  getNumbers,
  parseVersion,
  type Version,
} from '../../history/releases/versions.ts';
import type { Branch } from '../../sources/git/read-refs.ts';
import { isReachable, listDescendants } from '../../sources/git/resolve-revision.ts';
import { runGit } from '../../sources/git/run-git.ts';
import { splitHistory } from '../../sources/git/split-history.ts';
import type { OpenedSource } from '../open-source.ts';
import type { Target } from './resolve-target.ts';

export interface TaggedVersion extends Version {
  commit: string;
}

export interface LocatedPosition extends ReleasePosition {
  base: TaggedVersion | undefined;
  prerelease: TaggedVersion | undefined;
}

type Line = NonNullable<ReleasePosition['line']>;

const toLine = ({ name }: Branch): Line => ({ name, numbers: getNumbers(name).slice(0, 2) });
const isFinal = ({ prerelease }: Version): boolean => prerelease.length === 0;
const isOnLine = (version: Version, { numbers }: Line): boolean =>
  numbers.every((number, index) => number === version.numbers[index]);

async function findAsync<T>(items: T[], predicate: (item: T) => Promise<boolean>): Promise<T | undefined> {
  for (const item of items) if (await predicate(item)) return item;
  return undefined;
}

/** Returns the release branch that `target` is, or that it left the default branch on. */
async function findOwnBranch(
  opened: OpenedSource,
  { commit, branch }: Target,
  branches: Branch[],
): Promise<Branch | undefined> {
  const named = branches.find(({ name }) => name === branch);
  if (named || branches.length === 0) return named;
  const { directory } = opened.repository;
  const input = [commit, ...opened.published.trunks.map((trunk) => `^${trunk.commit}`), ''].join('\n');
  const chain = (await runGit(directory, ['rev-list', '--first-parent', '--stdin'], { input })).split('\n');
  const oldest = chain.at(-2);
  if (!oldest) return undefined;
  // `release-1.2` may be cut from `1.x`: the branch that lacks the fewest commits of the chain is the nearest.
  const descendants = await listDescendants(
    directory,
    oldest,
    branches.map((tip) => tip.commit),
  );
  const candidates = branches.filter((tip) => tip.commit === oldest || descendants.has(tip.commit));
  const counts = await Promise.all(
    candidates.map(async (tip) => (await splitHistory(directory, commit, [tip])).aheadCount),
  );
  return candidates[counts.indexOf(Math.min(...counts))];
}

/** Removes the tags that were made after `commit`. If any was, so was the highest. */
async function removeDescendants(
  directory: string,
  commit: string,
  versions: TaggedVersion[],
): Promise<TaggedVersion[]> {
  const highest = versions.at(-1);
  if (!highest || !(await isReachable(directory, commit, [highest.commit]))) return versions;
  if (highest.commit === commit) return versions;
  const descendants = await listDescendants(
    directory,
    commit,
    versions.map((version) => version.commit),
  );
  return versions.filter((version) => !descendants.has(version.commit));
}

/** Finds the releases and release branches of `series` that limit the next version of `target`. */
export async function locatePosition(
  opened: OpenedSource,
  target: Target,
  { series, isMainSeries }: { series: string; isMainSeries: boolean },
): Promise<LocatedPosition> {
  const { published, repository } = opened;
  const { directory } = repository;
  const isContained = ({ commit }: { commit: string }): Promise<boolean> =>
    isReachable(directory, commit, [target.commit]);
  const allVersions = published.tags
    .flatMap(({ name, commit }) => {
      const version = parseVersion(name);
      return version?.series === series ? { ...version, commit } : [];
    })
    .sort(compareVersions);
  const branches = published.releaseBranches
    .filter(({ name }) => /\d/.test(name))
    .sort((a, b) => compareTokens(getNumbers(b.name), getNumbers(a.name)));

  // The numbers in a branch's name are those of the main series.
  const ownBranch = await findOwnBranch(opened, target, branches);
  let line = ownBranch && isMainSeries ? toLine(ownBranch) : undefined;
  const branchLine = line;
  const versions = await removeDescendants(
    directory,
    target.commit,
    branchLine ? allVersions.filter((version) => isOnLine(version, branchLine)) : allVersions,
  );
  const finals = versions.filter(isFinal).reverse();
  let [base] = finals;

  // A commit that lacks a release of the default branch is a hotfix of an older one.
  const trunkCommits = published.trunks.map(({ commit }) => commit);
  const isTrunk = published.trunks.some(({ name }) => name === target.branch) || trunkCommits.includes(target.commit);
  if (
    !line &&
    base &&
    (ownBranch || (!isTrunk && !(await isContained(base)) && (await isReachable(directory, base.commit, trunkCommits))))
  ) {
    const contained = await findAsync(finals, isContained);
    if (contained) {
      const ownLine = {
        name: ownBranch?.name ?? `a branch from ${contained.tag}`,
        numbers: contained.numbers.slice(0, 2),
      };
      [line, base] = [ownLine, finals.find((version) => isOnLine(version, ownLine))];
    }
  }

  const isAboveBase = (version: Version): boolean => !base || compareVersions(version, base) > 0;
  const prerelease = await findAsync(
    versions
      .filter((version) => isAboveBase(version) && !isFinal(version) && (!line || isOnLine(version, line)))
      .reverse(),
    isContained,
  );
  const isAtOrAboveBase = ({ numbers }: Line): boolean =>
    numbers.length === 2 && compareTokens(numbers, base?.numbers.slice(0, 2) ?? []) >= 0;
  const reservedBranch = await findAsync(
    line || !isMainSeries ? [] : branches.filter((branch) => isAtOrAboveBase(toLine(branch))),
    async (branch) => !(await isContained(branch)) && !(await isReachable(directory, target.commit, [branch.commit])),
  );
  return {
    series,
    versions: versions.length > 0 ? versions : allVersions,
    base,
    prerelease,
    line,
    reservedLine: reservedBranch && toLine(reservedBranch),
  };
}
