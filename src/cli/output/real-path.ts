import { existsSync, lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

/** Like `realpath`, but `path` or the target of a symlink in it may be missing. */
export function resolveRealPath(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  const parent = resolveRealPath(dirname(path));
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return join(parent, basename(path));
  statSync(path, { throwIfNoEntry: false }); // Throws ELOOP on a symlink cycle.
  return resolveRealPath(resolve(parent, readlinkSync(path)));
}
