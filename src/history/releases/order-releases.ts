import type { Release } from '../../model/release.ts';
import { compareText, compareVersions, parseVersion, type Version } from './versions.ts';

export type TaggedCommit = Pick<Release, 'tag' | 'commit' | 'date'>;

interface VersionedTag {
  tagged: TaggedCommit;
  version: Version;
}

const PRERELEASE_PREFIX = /^(alpha|beta|rc)[/_-]$/;
const LETTER_SUFFIX = /^(.*\d)[a-z]{1,2}$/;

/** Parses `tags`, and resolves the spellings whose meaning depends on the other tags. */
function parseTags(tags: TaggedCommit[]): VersionedTag[] {
  const parsed = tags.flatMap((tagged) => {
    const version = parseVersion(tagged.tag);
    return version ? [{ tagged, version }] : [];
  });
  const dates = new Map(tags.map(({ tag, date }) => [tag, date]));
  const [largestSeries] = [...Map.groupBy(parsed, ({ version }) => version.series)]
    .filter(([series]) => !PRERELEASE_PREFIX.test(series))
    .sort(([, a], [, b]) => b.length - a.length)[0] ?? [''];

  return parsed.map(({ tagged, version }) => {
    // `rc-8_5_0-1` leads to `widget-8_5_0`.
    const stage = PRERELEASE_PREFIX.exec(version.series)?.[1];
    if (stage) {
      const [line, prerelease] = [
        largestSeries + version.line.slice(version.series.length),
        [stage, ...version.prerelease],
      ];
      return { tagged, version: { ...version, series: largestSeries, line, prerelease, prereleaseOrder: prerelease } };
    }
    // `3.3a` is a patch if it was tagged after `3.3`, and an alpha otherwise.
    const baseDate = dates.get(LETTER_SUFFIX.exec(tagged.tag)?.[1] ?? '');
    if (
      !baseDate ||
      !tagged.date ||
      tagged.date <= baseDate ||
      version.prerelease.length !== 1 ||
      version.prerelease[0] === 'rc'
    )
      return { tagged, version };
    return { tagged, version: { ...version, prerelease: [], prereleaseOrder: [], build: version.prerelease } };
  });
}

/** Sorts version tags and sets `previous` on each release. `changes` is left empty. */
export function orderReleases(tags: TaggedCommit[]): Release[] {
  const versions = parseTags(tags).sort(
    (a, b) => compareVersions(a.version, b.version) || compareText(a.tagged.tag, b.tagged.tag),
  );

  let previousVersion: Version | undefined;
  let previousTag: string | null = null;
  let previousFinalTag: string | null = null;
  return versions.map(({ tagged, version }) => {
    if (previousVersion?.series !== version.series) [previousTag, previousFinalTag] = [null, null];
    else if (compareVersions(previousVersion, version) !== 0) {
      previousTag = previousVersion.tag;
      if (previousVersion.prerelease.length === 0) previousFinalTag = previousVersion.tag;
    }
    previousVersion = version;
    const prerelease = version.prerelease.length > 0;
    const { series, line } = version;
    const { tag, commit, date } = tagged;
    const previous = prerelease ? previousTag : previousFinalTag;
    return {
      tag,
      series,
      line,
      prerelease,
      marker: false,
      previous,
      since: null,
      aliasOf: null,
      commit,
      date,
      changes: [],
      section: null,
    };
  });
}
