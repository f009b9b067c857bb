import { findClosestTag, findTag } from './tag-lookup.ts';
import { compareVersions, parseVersion, type Version } from './versions.ts';

type TaggedReleases = { tag: string; marker?: boolean }[];

/** A suffix that precedes its final release. Any other, such as `-gke.3`, is a vendor's build of it. */
const PRERELEASE_LABEL = /^(?:a|b|c|m|alpha|beta|rc|pre|preview|dev|next|canary|nightly|snapshot|\d+)$/;
const BRANCH_PREFIX = /^(?:releases?|stable)[-/]$/;

interface VersionQuery {
  /** Null for `latest`. */
  version: Version | null;
  /** The versions of the series that the input refers to, ascending. */
  candidates: Version[];
}

/** Returns null if `input` is no version, or if its series is unknown or ambiguous. */
function parseQuery(input: string, releases: TaggedReleases, defaultSeries?: string): VersionQuery | null {
  const latestPrefix = /^(|.*[@/_-])latest$/i.exec(input)?.[1];
  const version = latestPrefix === undefined ? parseVersion(input.replace(/(?:\.[x*]){1,2}$/i, '')) : null;
  const prefix = latestPrefix ?? version?.series;
  if (prefix === undefined) return null;
  const versionsBySeries = Map.groupBy(
    releases.flatMap(({ tag, marker }) => (marker ? [] : (parseVersion(tag) ?? []))),
    ({ series }) => series,
  );
  const isStated = prefix !== '' && (versionsBySeries.has(prefix) || !BRANCH_PREFIX.test(prefix));
  const [onlySeries = ''] = versionsBySeries.size === 1 ? versionsBySeries.keys() : [];
  const candidates = versionsBySeries.get(isStated ? prefix : (defaultSeries ?? onlySeries));
  return candidates ? { version, candidates: candidates.sort(compareVersions) } : null;
}

const findLatestTag = (versions: Version[]): string | undefined =>
  (versions.findLast(({ prerelease }) => prerelease.length === 0) ?? versions.at(-1))?.tag;

const startsWith = (tokens: unknown[], prefix: unknown[]): boolean =>
  prefix.every((token, tokenIndex) => token === tokens[tokenIndex]);

/**
 * Returns the tag that `input` means: the tag itself, the latest patch of a line (`1.10`, `1.10.x`), the release under
 * a vendor's build (`v1.10.5-gke.3`), or `latest`. An input without a prefix refers to `defaultSeries`.
 */
export function resolveVersion(input: string, releases: TaggedReleases, defaultSeries?: string): string | undefined {
  const exactTag = findTag(input, releases);
  if (exactTag !== undefined) return exactTag;
  const query = parseQuery(input, releases, defaultSeries);
  if (!query) return undefined;
  const { version, candidates } = query;
  if (!version) return findLatestTag(candidates);
  const { numbers, componentCount, prerelease, build } = version;
  const sameNumbers = candidates.filter((other) => startsWith(other.numbers, numbers.slice(0, componentCount)));
  if (componentCount < 3 && prerelease.length + build.length === 0) return findLatestTag(sameNumbers);
  const isPrerelease = PRERELEASE_LABEL.test(String(prerelease[0]));
  const bases = sameNumbers.filter(
    (other) =>
      startsWith(other.numbers, numbers) &&
      startsWith(prerelease, other.prerelease) &&
      (other.prerelease.length > 0 || !isPrerelease),
  );
  return (bases.findLast((other) => other.prerelease.length > 0) ?? bases[0])?.tag;
}

/** Suggests a tag for an `input` that does not resolve: the nearest by version, or else by spelling. */
export function suggestTag(input: string, releases: TaggedReleases, defaultSeries?: string): string {
  const { version, candidates = [] } = parseQuery(input, releases, defaultSeries) ?? {};
  const [first] = candidates;
  if (!version || !first) return findClosestTag(input, releases);
  const sameLine = candidates.filter(({ numbers }) => startsWith(numbers, version.numbers.slice(0, 2)));
  const nearby = sameLine.length > 0 ? sameLine : candidates;
  const lower = nearby.filter((other) => compareVersions(other, { ...version, series: other.series }) <= 0);
  return findLatestTag(lower) ?? (nearby[0] ?? first).tag;
}

/** Returns the series of the `inputs` that resolve without a default series. One with a prefix takes precedence. */
export const findStatedSeries = (inputs: (string | undefined)[], releases: TaggedReleases): string | undefined =>
  inputs
    .flatMap((input) => (input ? (resolveVersion(input, releases) ?? []) : []))
    .map((tag) => parseVersion(tag)?.series)
    .sort((a, b) => Number(!a) - Number(!b))[0];
