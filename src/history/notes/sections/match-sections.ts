import type { Release } from '../../../model/release.ts';
import type { Reporter } from '../../../model/reporter.ts';
import type { FileSection } from '../../../sources/notes/note-files.ts';
import { getBaseName, getParentDirectory } from '../../packages/directory-index.ts';
import type { LocatedPackage } from '../../packages/find-packages.ts';
import { compareVersions, parseVersion } from '../../releases/versions.ts';
import { getVersionKey } from './version-key.ts';

/** Share of a directory's sections that must have tags in a series, if no package of that series is in the directory. */
const MIN_TAGGED_SHARE = 0.6;

/** The series that a section may belong to, best first. `isOwn` is false if the section is only about a part of it. */
interface SeriesCandidates {
  seriesNames: string[];
  isOwn: boolean;
}

type ReleaseFinder = (series: string, section: FileSection) => Release | undefined;

function createReleaseFinder(releases: Release[]): ReleaseFinder {
  const byTag = new Map(releases.map((release) => [release.tag, release]));
  const byVersion = new Map(releases.map((release) => [`${release.series}\0${getVersionKey(release.tag)}`, release]));
  return (series, { version }) => {
    const release = version === null ? undefined : byVersion.get(`${series}\0${getVersionKey(version)}`);
    return byTag.get(release?.aliasOf ?? '') ?? release;
  };
}

function createSeriesFinder(
  sections: FileSection[],
  packages: LocatedPackage[],
  findRelease: ReleaseFinder,
): (section: FileSection) => SeriesCandidates {
  const getNames = (list: LocatedPackage[]): string[] => list.map(({ series }) => series);
  const byName = Map.groupBy(packages, ({ name }) => getBaseName(name).toLowerCase());
  const byDirectory = new Map<string, LocatedPackage[]>();
  for (const located of packages)
    for (const directory of located.directories) byDirectory.getOrInsert(directory, []).push(located);
  const rootSeries = getNames(packages.filter(({ directories }, index) => index === 0 || directories.length === 0));
  const aliasSeries = getNames(packages.filter(({ aliasOf }) => aliasOf !== null));

  function findForDirectory(directory: string, group: FileSection[]): SeriesCandidates {
    const ownSeries = getNames(byDirectory.get(directory) ?? []);
    if (directory === '') return { seriesNames: [...rootSeries, ...aliasSeries], isOwn: true };
    if (ownSeries.includes(rootSeries[0] ?? '')) return { seriesNames: [...ownSeries, ...rootSeries], isOwn: true };
    if (ownSeries.length > 0) return { seriesNames: ownSeries, isOwn: !aliasSeries.includes(ownSeries[0] ?? '') };
    const versioned = group.filter(({ version }) => version !== null);
    const isInStep = (series: string): boolean =>
      versioned.length > 0 &&
      versioned.filter((section) => findRelease(series, section)).length >= versioned.length * MIN_TAGGED_SHARE;
    return { seriesNames: rootSeries.filter(isInStep), isOwn: false };
  }

  const groups = Map.groupBy(sections, ({ packageDirectory }) => packageDirectory);
  const candidates = new Map([...groups].map(([directory, group]) => [directory, findForDirectory(directory, group)]));
  return ({ packageName, packageDirectory }) => {
    const inDirectory = candidates.get(packageDirectory) ?? { seriesNames: [], isOwn: false };
    const named = getNames(byName.get(getBaseName(packageName ?? '').toLowerCase()) ?? []);
    const isOtherPackage = named.length > 0 && !named.some((series) => series === inDirectory.seriesNames[0]);
    return isOtherPackage && packageDirectory === '' ? { seriesNames: named, isOwn: true } : inDirectory;
  };
}

/** Whether the file of a section is in its package's directory itself, and not among its documentation. */
const isTopLevel = ({ path, packageDirectory }: FileSection): boolean => getParentDirectory(path) === packageDirectory;

const isSameVersion = ({ version }: FileSection, release: Release | undefined): boolean =>
  getVersionKey(version ?? '') === getVersionKey(release?.tag ?? '');

const countEntries = (sections: FileSection[]): number =>
  sections.reduce((sum, { entries }) => sum + entries.length, 0);

/** Selects one file per package directory, since archives and branches repeat a section. */
function selectSections(sections: FileSection[], reporter: Reporter): FileSection[] {
  const getRank = ({ entries, unreleased, pointsElsewhere, introduction }: FileSection): number =>
    entries.length > 0 ? Number(unreleased) : 2 + Number(pointsElsewhere || introduction === '');
  return [...Map.groupBy(sections, ({ packageDirectory }) => packageDirectory).values()].flatMap((group) => {
    const best = group.reduce((first, section) => {
      // In documentation, written release notes have more prose than a generated list of merges.
      const hasMoreProse = !isTopLevel(first) && section.introduction.length > first.introduction.length;
      return getRank(section) < getRank(first) || (getRank(section) === getRank(first) && hasMoreProse)
        ? section
        : first;
    });
    if (!best.isOnTrunk) return best;
    const texts = new Set(best.entries.map(({ text }) => text));
    return group
      .filter(({ path, isOnTrunk, version, entries, pointsElsewhere }) => {
        if (!isOnTrunk) return false;
        // Release notes without a list introduce the entries of the changelog.
        if (path === best.path || (entries.length === 0 && !pointsElsewhere && texts.size > 0 && !best.introduction))
          return true;
        if (entries.some(({ text }) => !texts.has(text)))
          reporter.skip('changelog sections of a release that another file describes', `${version} in ${path}`);
        return false;
      })
      .sort((a, b) => Number(b.path === best.path) - Number(a.path === best.path));
  });
}

/** Whether a section without a tag is about a future release, as opposed to one that was never tagged. */
function isUpcoming({ version, unreleased }: FileSection, releases: Release[]): boolean {
  const parsed = parseVersion(version ?? '');
  if (!parsed || releases.length === 0) return version === null || unreleased;
  const isOnLine = ({ line, series }: Release): boolean => line === series + parsed.line;
  const highest = parseVersion(
    (releases.findLast((release) => unreleased && isOnLine(release)) ?? releases.at(-1))?.tag ?? '',
  );
  return highest !== null && compareVersions({ ...parsed, series: highest.series }, highest) > 0;
}

/** Assigns `sections` to releases by version and package. The key null has the sections about unreleased work. */
export function matchSections(
  sections: FileSection[],
  { releases, packages }: { releases: Release[]; packages: LocatedPackage[] },
  reporter: Reporter,
): Map<Release | null, FileSection[]> {
  const findRelease = createReleaseFinder(releases);
  const findSeries = createSeriesFinder(sections, packages, findRelease);
  const releasesBySeries = Map.groupBy(releases, ({ series }) => series);
  const candidates = new Map<Release, { own: FileSection[]; parts: FileSection[] }>();
  const matches = new Map<Release | null, FileSection[]>();

  for (const section of sections) {
    const { seriesNames, isOwn } = findSeries(section);
    const [release] = seriesNames.flatMap((series) => findRelease(series, section) ?? []);
    // An alias series can reuse an old version of the root, so a match through it yields to the release's own section.
    const isPrimary = isOwn && (section.packageDirectory !== '' || isSameVersion(section, release));
    const name = `${section.version ?? 'unreleased'} in ${section.path}`;
    if (release) candidates.getOrInsert(release, { own: [], parts: [] })[isPrimary ? 'own' : 'parts'].push(section);
    else if (!section.isOnTrunk) continue;
    else if (
      (isOwn || seriesNames.length > 0) &&
      isUpcoming(section, releasesBySeries.get(seriesNames[0] ?? '') ?? [])
    ) {
      matches.getOrInsert(null, []).push(section);
      if (section.version !== null) reporter.skip('changelog versions without a tag, shown as unreleased', name);
    } else reporter.skip('changelog sections without a tag', name);
  }
  for (const [release, { own, parts }] of candidates) {
    // A short changelog in a documentation directory is about the documentation, and so is one of the parts.
    const isComplete = countEntries(own.filter(isTopLevel)) > 0 || countEntries(own) > countEntries(parts);
    matches.set(release, selectSections(isComplete ? own : [...own, ...parts], reporter));
  }
  return matches;
}
