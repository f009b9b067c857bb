import type { Package } from '../../model/project.ts';
import type { Release } from '../../model/release.ts';
import { isTaggedBefore } from '../releases/assign-since.ts';
import { parseVersion } from '../releases/versions.ts';

/** The share of a series' tags that must be on commits of the main series. Long series have a rare stray tag. */
const MIN_ALIAS_SHARE = 0.95;

const hasPrefixV = ({ tag, series }: Release): boolean => /^v/i.test(tag.slice(series.length));

const getMajor = ({ tag }: Release): number | undefined => parseVersion(tag)?.numbers[0];

function getVersionKey({ tag }: Release): string {
  const { numbers, prerelease, build } = parseVersion(tag) ?? {};
  return JSON.stringify([numbers, prerelease, build]);
}

const groupByCommit = (releases: Release[]): Map<string | null, Release[]> =>
  Map.groupBy(
    releases.filter(({ commit, aliasOf }) => commit !== null && aliasOf === null),
    ({ commit }) => commit,
  );

const getPatchKey = ({ tag }: Release): string => {
  const { numbers, prerelease } = parseVersion(tag) ?? {};
  return JSON.stringify([numbers?.[2], prerelease]);
};

/** Links the tags of a mirrored line that missed their commit: to the same patch, else to the preceding tag's target. */
function assignStrayAliases(mirrorReleases: Release[], targetReleases: Release[]): void {
  const targetsByTag = new Map(targetReleases.map((release) => [release.tag, release]));
  for (const lineReleases of Map.groupBy(mirrorReleases, ({ line }) => line).values()) {
    let precedingTag = lineReleases.find(({ aliasOf }) => aliasOf !== null)?.aliasOf ?? null;
    const targetLine = targetsByTag.get(precedingTag ?? '')?.line;
    if (targetLine === lineReleases[0]?.line) continue;
    for (const release of lineReleases) {
      const isSamePatch = (target: Release): boolean =>
        target.line === targetLine && target.aliasOf === null && getPatchKey(target) === getPatchKey(release);
      release.aliasOf ??= targetReleases.find(isSamePatch)?.tag ?? precedingTag;
      precedingTag = release.aliasOf;
    }
  }
}

/** Links second spellings (`1.2.0` and `v1.2.0`) to the series' usual one, and mirrored major versions (`v0.317.0` and `v3.17.0`). */
function assignAliasesWithinSeries(releases: Release[]): void {
  const mirrors: { release: Release; target: Release }[] = [];
  const isMostlyPrefixed = releases.filter(hasPrefixV).length * 2 >= releases.length;
  for (const sameCommit of groupByCommit(releases).values()) {
    for (const spellings of Map.groupBy(sameCommit, getVersionKey).values()) {
      const usual = spellings.findLast((release) => hasPrefixV(release) === isMostlyPrefixed) ?? spellings.at(-1);
      for (const release of spellings) if (usual && release !== usual) release.aliasOf = usual.tag;
    }
    const distinct = sameCommit.filter(({ aliasOf }) => aliasOf === null);
    for (const release of sameCommit) {
      const target = distinct.findLast(({ prerelease }) => prerelease === release.prerelease) ?? release;
      if (getMajor(target) !== getMajor(release)) mirrors.push({ release, target });
    }
  }
  // A single pair is a promotion, such as v0.9.0 to v1.0.0.
  for (const pairs of Map.groupBy(mirrors, ({ release }) => getMajor(release)).values())
    if (pairs.length > 1) for (const { release, target } of pairs) release.aliasOf = target.tag;
  assignStrayAliases(releases, releases);
}

/** Sets `aliasOf` on `releases` and on `packages`, whose first element is the main package. */
export function assignAliases(releases: Release[], packages: Package[]): void {
  const bySeries = Map.groupBy(releases, ({ series }) => series);
  for (const seriesReleases of bySeries.values()) assignAliasesWithinSeries(seriesReleases);
  const [main, ...others] = packages;
  if (!main) return;
  const mainReleases = bySeries.get(main.series) ?? [];
  const mainByCommit = groupByCommit(mainReleases);

  for (const other of others) {
    // Packages in separate directories are distinct, even if they are always tagged together.
    if (main.directory !== '' && other.directory !== '' && other.directory !== main.directory) continue;
    const seriesReleases = bySeries.get(other.series) ?? [];
    const coinciding = seriesReleases.filter(({ commit }) => mainByCommit.has(commit));
    if (coinciding.length < seriesReleases.length * MIN_ALIAS_SHARE) continue;
    other.aliasOf = main.series;
    for (const release of coinciding) {
      const targets = mainByCommit.get(release.commit) ?? [];
      const target =
        targets.find((candidate) => getVersionKey(candidate) === getVersionKey(release)) ??
        targets.findLast(({ prerelease }) => prerelease === release.prerelease) ??
        targets.at(-1);
      release.aliasOf = target?.tag ?? null;
    }
    assignStrayAliases(seriesReleases, mainReleases);
    for (const release of seriesReleases)
      release.aliasOf ??=
        mainReleases.findLast((target) => target.aliasOf === null && isTaggedBefore(target, release))?.tag ?? null;
  }
}
