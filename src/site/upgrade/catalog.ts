import type { OrderedRelease } from '../../history/history-index.ts';
import type { ShardViews } from '../../history/upgrade/shards.ts';
import type { Project } from '../../model/project.ts';

export const CATALOG_PATH = 'data/releases.json';

/** Locates the files with each release's dependencies. */
export interface DependencyCatalog {
  /** A hash of all sets, so that a cache cannot mix two builds. */
  version: string;
  /** Parallel to `Catalog.releases`. -1 for a release without a manifest. */
  setIndexes: number[];
}

/** The first file that the browser loads: the releases, and the shards that contain their changes. */
export interface Catalog {
  project: Project;
  releases: OrderedRelease[];
  /** The tags that no repository has, and that are known only from release notes. */
  fromNotes: string[];
  /** `path` contains a content hash, so a cache cannot mix two builds. */
  shards: { path: string; views: ShardViews }[];
  /** The files of notes without a change. Each covers the release indexes `first` to `last`. */
  noteShards: { path: string; first: number; last: number }[];
  dependencies: DependencyCatalog;
  /** Each as safe HTML and as a Markdown list item, with the tags that it affects. */
  knownIssues: { html: string; markdown: string; tags: string[] }[];
}
