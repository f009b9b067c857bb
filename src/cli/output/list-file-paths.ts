import { readdirSync } from 'node:fs';

/** The regular files under `directory`, relative to it. Symlinks and `.git` directories are not followed. */
export function listFilePaths(directory: string): string[] {
  const paths: string[] = [];
  const prefixes = [''];
  for (const prefix of prefixes) {
    for (const entry of readdirSync(`${directory}/${prefix}`, { withFileTypes: true })) {
      if (entry.isFile()) paths.push(prefix + entry.name);
      else if (entry.isDirectory() && entry.name !== '.git') prefixes.push(`${prefix}${entry.name}/`);
    }
  }
  return paths;
}
