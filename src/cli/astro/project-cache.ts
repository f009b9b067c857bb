import { hash } from 'node:crypto';
import { mkdirSync, readdirSync, readlinkSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Config } from '../../config/schema.ts';
import type { ContentJob } from '../../integration/content-build.ts';
import { getCacheDirectory } from '../../process/cache-directory.js';
import { createTemporaryDirectory, isRunning, removeOnExit } from '../../process/lifetime.ts';
import { removePath } from '../../process/remove-path.js';
import { listSearchDirectories } from '../../sources/config/find-config.ts';

const MAX_UNUSED_MS = 14 * 24 * 60 * 60 * 1000;
const UNWRITABLE_CODES = new Set(['EACCES', 'EPERM', 'EROFS', 'ENOTDIR', 'ENOENT', 'EEXIST']);
/** Only these are pruned, because MERGEBOOK_CACHE may name a directory with the user's own `projects`. */
const PROJECT_NAME_PATTERN = /^mergebook-[\da-f]{16}$/;
/** The history file and the dev server's search index, which each run writes again. */
const HISTORY_DIRECTORY = 'history';

/**
 * Returns a function that releases the lock, or null if another process holds it. The lock is a symlink to the owner's
 * process id, because creating a symlink is atomic.
 */
function tryLock(directory: string): (() => void) | null {
  const lock = join(directory, 'lock');
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  try {
    symlinkSync(String(process.pid), lock);
    return removeOnExit(lock);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
  // In a container, the killed owner may have had this process's id.
  const ownerPid = Number(readlinkSync(lock));
  if (ownerPid !== process.pid && isRunning(ownerPid)) return null;
  rmSync(lock, { force: true });
  return tryLock(directory);
}

function removeUnusedProjects(parent: string): void {
  for (const name of readdirSync(parent).filter((entry) => PROJECT_NAME_PATTERN.test(entry))) {
    const directory = join(parent, name);
    const usedAt = statSync(directory, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    const unlock = Date.now() - usedAt > MAX_UNUSED_MS && tryLock(directory);
    if (!unlock) continue;
    removePath(directory);
    unlock();
  }
}

/**
 * Locks the cache directory of `sources` until the process exits. There is only one, whatever the command and the
 * configuration, so that no second copy keeps a note that a map has since withheld. If it is locked or not writable,
 * returns a temporary directory.
 */
export function acquireProjectDirectory({ sources }: Config): string {
  const parent = join(resolve(getCacheDirectory()), 'projects');
  const keySources = sources.length > 0 ? sources : [resolve(listSearchDirectories().at(-1) ?? '.')];
  const directory = join(parent, `mergebook-${hash('sha256', JSON.stringify(keySources)).slice(0, 16)}`);
  try {
    if (tryLock(directory)) {
      removePath(join(directory, HISTORY_DIRECTORY));
      removeUnusedProjects(parent);
      return directory;
    }
  } catch (error) {
    if (!UNWRITABLE_CODES.has((error as NodeJS.ErrnoException).code ?? '')) throw error;
  }
  return createTemporaryDirectory('project');
}

export const createContentJob = (projectDirectory: string, config: Config, includeUnpushed: boolean): ContentJob => ({
  config,
  includeUnpushed,
  workingDirectory: process.cwd(),
  historyFile: join(projectDirectory, HISTORY_DIRECTORY, 'history.jsonl'),
  mergesDirectory: join(projectDirectory, 'content', 'merges'),
});
