import { diffDependencies } from '../history/dependencies/diff-dependencies.ts';
import type { DependencyChange, DependencyTable } from '../model/dependency.ts';
import type { History } from '../model/history.ts';
import type { Package } from '../model/project.ts';
import type { Reporter } from '../model/reporter.ts';
import { readDependencySets } from '../sources/dependencies/read-dependency-sets.ts';

/** Returns the directories of the packages that have releases of their own. */
const getSeparatePackages = (packages: Package[]): Set<string> =>
  new Set(packages.flatMap(({ directory, aliasOf }) => (aliasOf === null ? directory : [])));

/** Reads the dependencies of every tagged release, each from the manifests of its own package. */
export async function readDependencyTable(
  gitDirectory: string,
  { project: { packages }, releases }: Pick<History, 'project' | 'releases'>,
  reporter: Reporter,
): Promise<DependencyTable> {
  const directories = new Map(packages.map(({ series, directory }) => [series, directory]));
  const revisions = releases.flatMap(({ tag, commit, series, date }) =>
    commit ? { commit, date, directory: directories.get(series) ?? '', label: tag } : [],
  );
  const sets = await readDependencySets(gitDirectory, revisions, getSeparatePackages(packages), reporter);

  const table: DependencyTable = { sets: [], setIndexes: {} };
  const indexesByJson = new Map<string, number>();
  for (const [index, { label }] of revisions.entries()) {
    const set = sets[index];
    if (set)
      table.setIndexes[label] = indexesByJson.getOrInsertComputed(JSON.stringify(set), () => table.sets.push(set) - 1);
  }
  return table;
}

/** Returns the dependency changes of the package of `series` between any two commits, given as full hashes. */
export async function readDependencyChanges(
  gitDirectory: string,
  { from, to, series, packages }: { from: string; to: string; series: string; packages: Package[] },
  reporter: Reporter,
): Promise<DependencyChange[]> {
  const directory = packages.find((candidate) => candidate.series === series)?.directory ?? '';
  const revisions = [from, to].map((commit) => ({ commit, directory, label: commit.slice(0, 12) }));
  const [before, after] = await readDependencySets(gitDirectory, revisions, getSeparatePackages(packages), reporter);
  return diffDependencies(before, after);
}
