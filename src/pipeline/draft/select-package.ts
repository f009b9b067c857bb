import type { Config } from '../../config/schema.ts';
import { assignAliases } from '../../history/packages/assign-aliases.ts';
import { getBaseName } from '../../history/packages/directory-index.ts';
import { findPackages, type LocatedPackage } from '../../history/packages/find-packages.ts';
import { toIsoDate } from '../../history/graph/commit-graph.ts';
import { orderReleases } from '../../history/releases/order-releases.ts';
import { UsageError } from '../../model/errors.ts';
import { readManifests } from '../../sources/git/read-manifests.ts';
import type { OpenedSource } from '../open-source.ts';

export interface PackageSelection {
  selected: LocatedPackage;
  /** The repository's other packages that have releases of their own. */
  others: LocatedPackage[];
  isMainSeries: boolean;
}

/** Whether `name`, as a fragment or `--package` spells it, refers to a package. */
export const isPackageName = ({ name: ownName, directory }: LocatedPackage, name: string): boolean =>
  name === ownName || name === directory || getBaseName(name) === getBaseName(ownName);

/** Selects the package called `name`, or else the main one, among the packages of `commit`. */
export async function selectPackage(
  { repository, identity, published }: OpenedSource,
  { commit, name }: { commit: string; name: string | undefined },
  config: Config,
): Promise<PackageSelection> {
  const releases = orderReleases(
    published.tags.map((tag) => ({ tag: tag.name, commit: tag.commit, date: toIsoDate(tag.time) })),
  );
  const hasPrefixes = releases.some(({ series }) => series !== '');
  const tree = hasPrefixes ? await readManifests(repository.directory, commit) : undefined;
  const found = findPackages(releases, identity.name, { paths: new Map(), tree }, config);
  if (hasPrefixes) assignAliases(releases, found);
  const packages = found.filter(({ aliasOf }) => aliasOf === null);
  if (packages.length === 0)
    packages.push({
      series: '',
      name: identity.name,
      directory: '',
      directories: [],
      aliasOf: null,
      isRetired: false,
      isFormerMain: false,
    });

  const selected =
    packages.find((candidate) => name === undefined || candidate.name === name) ??
    packages.find((candidate) => isPackageName(candidate, name ?? ''));
  if (!selected) {
    const names = packages.map((candidate) => candidate.name).join(', ');
    throw new UsageError(`--package: no version tag belongs to ${String(name)}. The packages are: ${names}.`);
  }
  return { selected, others: packages.filter((other) => other !== selected), isMainSeries: selected === packages[0] };
}
