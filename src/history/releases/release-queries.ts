import type { Project } from '../../model/project.ts';
import type { Release } from '../../model/release.ts';
import type { HistoryIndex, LinkedChange, OrderedRelease, ReleaseLine } from '../history-index.ts';
import { compareText, getNumbers } from './versions.ts';

/** Reverses index order. Versions of different series are not comparable, so several series are sorted by date. */
function sortNewestFirst(releases: Release[]): Release[] {
  const reversed = releases.toReversed();
  if (new Set(releases.map(({ series }) => series)).size < 2) return reversed;
  return reversed.sort((a, b) => compareText(b.date ?? '', a.date ?? ''));
}

/** Returns the highest final release of `series`, or its highest prerelease if it has no final. */
export function getLatestRelease<R extends OrderedRelease>(
  index: HistoryIndex<LinkedChange, R>,
  series: string,
): R | undefined {
  const lines = index.getSeriesLines(series);
  const isFinal = ({ prerelease }: R): boolean => !prerelease;
  const finalLine = lines.findLast(({ primaryReleases }) => primaryReleases.some(isFinal));
  return finalLine?.primaryReleases.findLast(isFinal) ?? lines.flatMap((line) => line.primaryReleases).at(-1);
}

/** Returns `getLatestRelease` of each package: the main package's first, then the others newest first. */
export function getLatestReleases(index: HistoryIndex, { packages }: Pick<Project, 'packages'>): Release[] {
  const [main, ...others] = packages.flatMap(({ series }) => getLatestRelease(index, series) ?? []);
  return main ? [main, ...sortNewestFirst(others)] : [];
}

/** Returns the highest line of `series` that a branch name such as `release-1.2` or `v7` matches. */
export function findBranchLine<R extends OrderedRelease>(
  index: HistoryIndex<LinkedChange, R>,
  series: string,
  branch: string,
): ReleaseLine<R> | undefined {
  const branchNumbers = getNumbers(branch).slice(0, 2);
  return index.getSeriesLines(series).findLast(({ name }) => {
    const lineNumbers = getNumbers(name.slice(series.length));
    return branchNumbers.length > 0 && branchNumbers.every((number, position) => number === lineNumbers[position]);
  });
}

/** Returns the final releases, and the prereleases after the last final of their line. Newest first. */
export function getAnnouncedReleases(index: HistoryIndex): Release[] {
  const announced = index.lines.flatMap(({ releases }) => {
    const lastFinal = releases.findLastIndex(({ prerelease }) => !prerelease);
    return releases.filter(({ prerelease }, position) => !prerelease || position > lastFinal);
  });
  return sortNewestFirst(announced);
}

/** Returns the next release on the line (skipping prereleases after a final), otherwise the first of the next line. */
export function getNextRelease(index: HistoryIndex, release: Release): Release | undefined {
  const line = index.getLine(release);
  const lineReleases = (release.prerelease ? line?.releases : line?.primaryReleases) ?? [];
  const releaseIndex = index.getReleaseIndex(release.tag);
  return (
    lineReleases.find(({ tag }) => index.getReleaseIndex(tag) > releaseIndex) ??
    index.getLine(release, 1)?.primaryReleases[0]
  );
}

/** Returns the lines that have only aliases, each with the releases that they name. */
export function getAliasLines(index: HistoryIndex): Pick<ReleaseLine<Release>, 'name' | 'releases'>[] {
  const aliases = index.releases.filter(
    (release) => release.aliasOf !== null && !release.marker && !index.getLine(release),
  );
  return [...Map.groupBy(aliases, ({ line }) => line)].map(([name, lineAliases]) => ({
    name,
    releases: [...new Set(lineAliases.flatMap(({ tag }) => index.release(tag) ?? []))],
  }));
}
