import { statSync } from 'node:fs';
import { listFilePaths } from './list-file-paths.ts';

const GITHUB_PAGES_MAX_BYTES = 1e9;

export function measureSite(directory: string, files = listFilePaths(directory)): { pages: number; bytes: number } {
  return {
    pages: files.filter((file) => file.endsWith('.html')).length,
    bytes: files.reduce((sum, file) => sum + statSync(`${directory}/${file}`).size, 0),
  };
}

export const formatSize = (bytes: number): string =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(bytes < 1e8 ? 1 : 0)} MB`;

/** Null below 80% of the size that GitHub Pages allows. */
export function getSizeWarning(bytes: number): string | null {
  if (bytes < GITHUB_PAGES_MAX_BYTES * 0.8) return null;
  return (
    `The site has ${formatSize(bytes)}, and GitHub Pages takes at most 1 GB. ` +
    'To shrink it, set "oldestRelease" or "descriptions: false" in the configuration.'
  );
}
