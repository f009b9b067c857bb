import { hash } from 'node:crypto';
import { memoizePerSite } from '../memoize-per-site.ts';
import type { DependencyCatalog } from './catalog.ts';

/** Returns the catalog entry for the files from which the upgrade view reads dependencies, one per distinct set. */
export const getDependencyCatalog = memoizePerSite(({ dependencies, index }): DependencyCatalog => ({
  version: hash('sha256', JSON.stringify(dependencies?.sets ?? [])).slice(0, 12),
  setIndexes: index.releases.map(({ tag }) => dependencies?.setIndexes[tag] ?? -1),
}));
