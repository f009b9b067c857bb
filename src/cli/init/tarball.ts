import { execFile } from 'node:child_process';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { MergebookError } from '../../model/errors.ts';
import { createTemporaryDirectory } from '../../process/lifetime.ts';
import { PACKAGE_DIRECTORY } from '../../integration/package-directory.ts';

/**
 * The tar entry of a copy of package-lock.json, from which the workflow installs. npm never packs package-lock.json
 * itself, and ignores npm-shrinkwrap.json in a tarball that does not come from a registry.
 */
const LOCKFILE_ENTRY = 'package/dependencies.lock.json\0';

/** Packs the running mergebook, so that a workflow can install it wherever this one came from. */
export async function packSelf(): Promise<Buffer> {
  const cwd = createTemporaryDirectory('pack');
  try {
    await promisify(execFile)('npm', ['pack', '--ignore-scripts', '--loglevel=error', PACKAGE_DIRECTORY], { cwd });
    const [tarballName = ''] = await readdir(cwd);
    const tarball = await readFile(join(cwd, tarballName));
    if (getTarballStatus(tarball) !== 'valid') throw new Error(`${tarballName} is incomplete. The disk may be full.`);
    return tarball;
  } catch (error) {
    throw new MergebookError(
      `npm could not pack mergebook for the workflow: ${(error as Error).message.trim()}\n` +
        'Put npm on the PATH, or say with --package what the workflow should install.',
    );
  }
}

/** `unlocked` is an intact archive without the lockfile, as mergebook 0.1.0 packed it. */
export function getTarballStatus(tarball: Buffer): 'valid' | 'unlocked' | 'truncated' | 'corrupt' {
  try {
    const archive = gunzipSync(tarball);
    return archive.includes(LOCKFILE_ENTRY) ? 'valid' : 'unlocked';
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'Z_BUF_ERROR' ? 'truncated' : 'corrupt';
  }
}
