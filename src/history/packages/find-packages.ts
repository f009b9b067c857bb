import type { Config } from '../../config/schema.ts';
import { MergebookError } from '../../model/errors.ts';
import type { Package } from '../../model/project.ts';
import type { Release } from '../../model/release.ts';
import { createRecencyTest } from '../releases/recency.ts';
import { getPrefixName, parseVersion } from '../releases/versions.ts';
import { DirectoryIndex, getBaseName, type PackageFiles } from './directory-index.ts';

/** A package with the data that decides which changes belong to it. */
export interface LocatedPackage extends Package {
  /** `directory` and the package's other or former directories. Empty if the package is the whole repository. */
  directories: string[];
  /** True if the default branch no longer has the package's directory or, without one, if its series is inactive. */
  isRetired: boolean;
  /** True if the main package used this series before it changed its tag prefix. */
  isFormerMain: boolean;
}

/** The key of `config.packages` for tags without a prefix. */
const UNPREFIXED_KEY = 'v';

const namesProject = (series: string, projectName: string): boolean =>
  series === '' || getBaseName(getPrefixName(series)) === projectName.toLowerCase();

/** Returns the series that have a recent release. */
function findActiveSeries(releases: Release[]): Set<string> {
  const isRecent = createRecencyTest(releases.map(({ date }) => date));
  return new Set(releases.flatMap(({ series, date }) => (isRecent(date) ? series : [])));
}

/** Returns the active series that is unprefixed or named after the project, otherwise the one with most releases. */
function findMainSeries(
  bySeries: Map<string, Release[]>,
  activeSeries: Set<string>,
  projectName: string,
): string | undefined {
  const preferred = [...activeSeries].filter((series) => namesProject(series, projectName));
  const getReleaseCount = (series: string): number => bySeries.get(series)?.length ?? 0;
  return (preferred.length > 0 ? preferred : [...bySeries.keys()]).sort(
    (a, b) => getReleaseCount(b) - getReleaseCount(a),
  )[0];
}

function getConfiguredDirectories(
  seriesNames: string[],
  { packages }: Pick<Config, 'packages'>,
): Map<string, string[]> {
  const seriesByKey = Map.groupBy(seriesNames, (series) => getPrefixName(series) || UNPREFIXED_KEY);
  return new Map(
    Object.entries(packages).flatMap(([key, value]) => {
      const matchingSeries = seriesByKey.get(key);
      if (!matchingSeries) {
        const known = [...seriesByKey.keys()].join(', ') || 'none';
        throw new MergebookError(`"packages": no version tag has the prefix ${key}. Known prefixes: ${known}.`);
      }
      const directories = [value].flat().map((directory) => directory.replace(/^\.?\/|^\.$|\/$/g, ''));
      return matchingSeries.map((series): [string, string[]] => [series, directories]);
    }),
  );
}

/** Returns one package per series of `releases`, the main package first. */
export function findPackages(
  releases: Release[],
  projectName: string,
  files: PackageFiles,
  config: Pick<Config, 'packages'>,
): LocatedPackage[] {
  const bySeries = Map.groupBy(releases, ({ series }) => series);
  const activeSeries = findActiveSeries(releases);
  const mainSeries = findMainSeries(bySeries, activeSeries, projectName);
  const configured = getConfiguredDirectories([...bySeries.keys()], config);
  const index = new DirectoryIndex(files);

  function createPackage(series: string, name: string, directories: string[]): LocatedPackage {
    const unknown = directories.find((directory) => index.isKnownMissing(directory));
    if (unknown !== undefined) {
      throw new MergebookError(`"packages": the directory ${unknown} of ${name} is not in the repository's history.`);
    }
    const ownDirectories = directories.includes('') ? [] : directories;
    const isRetired =
      ownDirectories.length > 0
        ? ownDirectories.every((directory) => index.isRemoved(directory))
        : series !== mainSeries && !activeSeries.has(series);
    const isFormerMain = isRetired && ownDirectories.length === 0 && namesProject(series, projectName);
    return {
      series,
      name,
      directory: ownDirectories[0] ?? '',
      aliasOf: null,
      directories: ownDirectories,
      isRetired,
      isFormerMain,
    };
  }

  const packages = [...bySeries.keys()].filter(Boolean).map((series) => {
    const name = getPrefixName(series);
    // `widget-1.0` names the whole project, even if the source code is in `widget/`.
    const needsManifest = bySeries.size === 1 || name === projectName.toLowerCase();
    const directories = configured.get(series) ?? index.findByName(name, series.endsWith('/'), needsManifest);
    return createPackage(series, name, directories);
  });

  const highestUnprefixed = bySeries.get('')?.at(-1);
  if (highestUnprefixed) {
    // The manifests do not have the version of a draft yet.
    const manifestLines = new Set(
      files.tree?.manifests.values().map(({ version }) => parseVersion(version ?? '')?.line),
    );
    const currentLine = bySeries
      .get('')
      ?.slice(-2)
      .findLast(({ line }) => manifestLines.has(line))?.line;
    const found = index.findUnprefixed(
      projectName,
      (version) => parseVersion(version)?.line === (currentLine ?? highestUnprefixed.line),
      new Set(packages.flatMap(({ directories }) => directories)),
    );
    const located = createPackage(
      '',
      found?.name ?? projectName,
      configured.get('') ?? (found ? [found.directory] : []),
    );
    // The only package with tags may bundle the code of the other directories.
    const isOnlyPackage = !configured.has('') && packages.every(({ directories }) => directories.length === 0);
    packages.unshift(isOnlyPackage ? { ...located, directories: [] } : located);
  }
  return packages.sort((a, b) => Number(b.series === mainSeries) - Number(a.series === mainSeries));
}
