import semver from 'semver';
import { z } from 'zod';
import type { OrderedRelease } from '../history-index.ts';
import { findTag } from './tag-lookup.ts';
import { compareVersions, parseVersion } from './versions.ts';

const nonEmptyString = z.string().trim().min(1);

export const knownIssueSchema = z.strictObject({
  title: nonEmptyString,
  description: nonEmptyString.optional(),
  /** Tags and version ranges. Defaults to the release whose file declares the issue. */
  affects: z
    .preprocess((value): unknown => (Array.isArray(value) ? value : [value]), z.array(nonEmptyString))
    .optional(),
  /** May be a future release. */
  fixedIn: nonEmptyString.optional(),
});
export type KnownIssue = z.infer<typeof knownIssueSchema>;

/** `fixedIn` is an existing tag. A fix in a release that does not exist yet is in `plannedFor`. */
export type ReportedIssue = KnownIssue & { plannedFor?: string | undefined };

export function toReportedIssue({ fixedIn, ...issue }: KnownIssue, releases: { tag: string }[]): ReportedIssue {
  if (fixedIn === undefined) return issue;
  const tag = findTag(fixedIn, releases);
  return tag === undefined ? { ...issue, plannedFor: fixedIn } : { ...issue, fixedIn: tag };
}

export const formatMissingFix = (plannedFor: string | null | undefined): string =>
  `No release fixes it yet.${plannedFor ? ` A fix is planned for ${plannedFor}.` : ''}`;

function isInRange(tag: string, range: string): boolean {
  const version = parseVersion(tag);
  if (!version) return false;
  const semverString = [version.numbers.slice(0, 3).join('.'), version.prerelease.join('.')].filter(Boolean).join('-');
  return semver.satisfies(semverString, range, { includePrerelease: true, loose: true });
}

function hasFix(tag: string, fixedIn: string): boolean {
  const [version, fix] = [parseVersion(tag), parseVersion(fixedIn)];
  return version !== null && version.line === fix?.line && compareVersions(version, fix) >= 0;
}

/** A higher line has the fix from its first release that is not older than `fixRelease`. */
function inheritsFix({ tag, series, date }: OrderedRelease, fixRelease: OrderedRelease): boolean {
  const [version, fix] = [parseVersion(tag), parseVersion(fixRelease.tag)];
  if (!version || !fix || series !== fixRelease.series || compareVersions(version, fix) < 0) return false;
  // One day's releases are tagged in any order.
  return date === null || fixRelease.date === null || date.slice(0, 10) >= fixRelease.date.slice(0, 10);
}

/**
 * Ranges apply within the series of `declaringRelease`. `fixedIn` excludes itself and later releases of its line, and
 * ends each range that contains it.
 */
export function getAffectedReleases<R extends OrderedRelease>(
  releases: R[],
  declaringRelease: R,
  issue: KnownIssue,
): R[] {
  const { affects = [declaringRelease.tag], fixedIn } = issue;
  const tags = new Set(releases.map(({ tag }) => tag));
  const ranges = affects.filter((name) => !tags.has(name));
  const fixTag = fixedIn && findTag(fixedIn, releases);
  const fixRelease = releases.find(({ tag }) => tag === fixTag);
  const isAffectedByRange = (release: R, range: string): boolean =>
    release.series === declaringRelease.series &&
    isInRange(release.tag, range) &&
    !(fixRelease && isInRange(fixRelease.tag, range) && inheritsFix(release, fixRelease));
  return releases.filter(
    (release) =>
      (affects.includes(release.tag) || ranges.some((range) => isAffectedByRange(release, range))) &&
      !(fixedIn && hasFix(release.tag, fixedIn)),
  );
}
