import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { MergebookError } from '../../model/errors.ts';

/**
 * A directory's files at any depth, sorted, by default without hidden ones. A file gives null. Symlinks are followed, and each
 * directory is listed once. `checkPath` is called for every path before it is opened, and may throw.
 */
export async function listFiles(
  root: string,
  checkPath?: (path: string) => void,
  isIncludedName = (name: string): boolean => !name.startsWith('.'),
): Promise<string[] | null> {
  const files: string[] = [];
  const visited = new Set<string>();

  async function visitPath(path: string): Promise<void> {
    const stats = await stat(path);
    checkPath?.(path);
    if (!stats.isDirectory()) return void files.push(path);
    const directory = await realpath(path);
    if (visited.has(directory)) return;
    visited.add(directory);
    for (const name of (await readdir(path)).sort()) if (isIncludedName(name)) await visitPath(join(path, name));
  }

  try {
    await visitPath(root);
  } catch (error) {
    if (error instanceof MergebookError) throw error;
    const { code, message, path = root } = error as NodeJS.ErrnoException;
    const advice = path === root ? 'Check its spelling' : 'Correct or remove the symlink';
    throw new MergebookError(
      code === 'ENOENT' ? `${path} does not exist. ${advice}.` : `Cannot read ${path}: ${message}`,
    );
  }
  return visited.size > 0 ? files.sort() : null;
}
