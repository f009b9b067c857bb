import { statSync } from 'node:fs';
import { chmod, chown, mkdir, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { removeOnExit } from '../../process/lifetime.ts';
import { resolveRealPath } from './real-path.ts';

/**
 * Writes `path` completely or not at all. An existing file keeps its mode and owner, and a symlink stays one.
 * write-file-atomic does not fit: it takes no stream, and treats a short write on a full disk as success.
 */
export async function replaceFile(path: string, content: Buffer | Iterable<string>): Promise<void> {
  const target = resolveRealPath(path);
  const existing = statSync(target, { throwIfNoEntry: false });
  const temporaryFile = join(dirname(target), `.mergebook-${crypto.randomUUID()}.tmp`);
  await mkdir(dirname(target), { recursive: true });
  const removeTemporaryFile = removeOnExit(temporaryFile);
  try {
    await writeFile(temporaryFile, content, { flag: 'wx', mode: existing ? 0o600 : 0o666, flush: true });
    if (existing) {
      // Only root may give a file to another user.
      await chown(temporaryFile, existing.uid, existing.gid).catch(() => undefined);
      await chmod(temporaryFile, existing.mode);
    }
    await rename(temporaryFile, target);
  } finally {
    removeTemporaryFile();
  }
}
