import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { MergebookError } from '../../model/errors.ts';

export const CONFIG_NAMES = ['mergebook.yaml', 'mergebook.yml', 'mergebook.json'] as const;

/** The configuration file in a directory, if it has one. */
export function findConfig(directory = '.'): string | undefined {
  const found = CONFIG_NAMES.map((name) => join(directory, name)).filter((file) => existsSync(file));
  if (found.length > 1)
    throw new MergebookError(`There is both ${found.join(' and ')}. Keep one, or choose with --config.`);
  return found[0];
}

/** The root of the repository that `directory` is: a working tree, its `.git`, or a bare repository. */
export function getRepositoryRoot(directory: string): string | undefined {
  if (basename(resolve(directory)) === '.git') return dirname(resolve(directory));
  const hasEntry = (name: string): boolean => existsSync(join(directory, name));
  return hasEntry('.git') || ['HEAD', 'objects', 'refs'].every(hasEntry) ? resolve(directory) : undefined;
}

/** The paths from `start` up to its repository's root. Outside a repository, only `start`. */
export function listSearchDirectories(start = '.'): string[] {
  const directories: string[] = [];
  for (let directory = start; ; directory = join(directory, '..')) {
    directories.push(directory);
    if (getRepositoryRoot(directory) === resolve(directory)) return directories;
    if (resolve(directory) === resolve(directory, '..')) return [start];
  }
}
