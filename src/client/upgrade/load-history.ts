import base from 'virtual:mergebook/base';
import { diffDependencies } from '../../history/dependencies/diff-dependencies.ts';
import { HistoryIndex, type OrderedRelease } from '../../history/history-index.ts';
import { getRouteCandidates } from '../../history/upgrade/plan-route.ts';
import { isShardNeeded } from '../../history/upgrade/shards.ts';
import { getCrossedReleases } from '../../history/upgrade/upgrade-entries.ts';
import type { DependencyChange, DependencySet } from '../../model/dependency.ts';
import { fetchFile } from '../../search/reader/fetch-file.ts';
import { CATALOG_PATH, type Catalog } from '../../site/upgrade/catalog.ts';
import { unpackShard, type ShardFile, type ShardChange } from '../../site/upgrade/shard-format.ts';
import type { PackedNote, UnlinkedNotesFile } from '../../site/upgrade/shard-notes.ts';
import { createSiteUrls, type SiteUrls } from '../../site/urls.ts';

export type SlimIndex = HistoryIndex<ShardChange, OrderedRelease>;

export interface LoadedSite extends Catalog {
  urls: SiteUrls;
  /** Contains all releases and no changes. */
  index: SlimIndex;
}

export interface LoadedChanges {
  index: SlimIndex;
  /** The notes without a change, by tag. */
  unlinkedNotes: Map<string, PackedNote[]>;
}

const requestCache = new Map<string, Promise<unknown>>();

/** Fetches `url` once and caches the promise. A failed request is evicted. */
function loadJson<T>(url: string, cache: RequestCache): Promise<T> {
  let request = requestCache.get(url);
  if (!request) {
    request = fetchFile(url, cache).then((response) => response.json());
    requestCache.set(url, request);
    request.catch(() => requestCache.delete(url));
  }
  return request as Promise<T>;
}

export async function loadSite(): Promise<LoadedSite> {
  // Revalidate: a stale catalog would refer to files that a newer build has removed.
  const catalog = await loadJson<Catalog>(base + CATALOG_PATH, 'no-cache');
  const { releases } = catalog;
  const urls = createSiteUrls(base, catalog);
  return { ...catalog, urls, index: new HistoryIndex({ releases, changes: [] }) };
}

/** Requests the dependencies of `from` and `to` only if both are known and they differ. */
export async function loadDependencyChanges(
  { index, urls, dependencies }: LoadedSite,
  from: string,
  to: string,
): Promise<DependencyChange[]> {
  const setIndexes = [from, to].map((tag) => dependencies.setIndexes[index.getReleaseIndex(tag)] ?? -1);
  if (setIndexes.includes(-1) || setIndexes[0] === setIndexes[1]) return [];
  const [before, after] = await Promise.all(
    setIndexes.map((setIndex) =>
      loadJson<DependencySet>(urls.to(`data/dependencies-${dependencies.version}-${setIndex}.json`), 'default'),
    ),
  );
  return diffDependencies(before, after);
}

/** Returns the changes and notes that `planUpgrade`, `planRoute` and `getUpgradeEntries` need for `from` and `to`. */
export async function loadChanges(site: LoadedSite, from: string, to: string): Promise<LoadedChanges> {
  const { index, releases, shards, noteShards, urls } = site;
  const targetIndexes = [to, ...getRouteCandidates(index, from, to).flat()].map((tag) => index.getReleaseIndex(tag));
  const requiredShards = shards.filter(({ views }) =>
    targetIndexes.some((targetIndex) => isShardNeeded(views, index.getReleaseIndex(from), targetIndex)),
  );
  const crossedIndexes = Object.values(getCrossedReleases(index, from, to))
    .flat()
    .map(({ tag }) => index.getReleaseIndex(tag));
  const requiredNoteShards = noteShards.filter(({ first, last }) =>
    crossedIndexes.some((releaseIndex) => first <= releaseIndex && releaseIndex <= last),
  );
  const loadFiles = <T>(files: { path: string }[]): Promise<T[]> =>
    Promise.all(files.map(({ path }) => loadJson<T>(urls.to(path), 'default')));
  try {
    const [changeFiles, noteFiles] = await Promise.all([
      loadFiles<ShardFile>(requiredShards),
      loadFiles<UnlinkedNotesFile>(requiredNoteShards),
    ]);
    const changes = changeFiles.flatMap(unpackShard).sort((a, b) => a.position - b.position);
    return {
      index: new HistoryIndex({ releases, changes }),
      unlinkedNotes: new Map(noteFiles.flat()),
    };
  } catch (error) {
    // The site may have been redeployed, so a retry must reload the catalog.
    requestCache.delete(urls.to(CATALOG_PATH));
    throw error;
  }
}
