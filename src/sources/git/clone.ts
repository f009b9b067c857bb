import { createHash, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rename } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { MergebookError } from '../../model/errors.ts';
import { stripCredentials } from './remote.ts';
import { GitError, runGit } from './run-git.ts';

/** Registers a temporary path for removal on exit or on a signal. The returned function removes it now. */
type RemoveOnExit = (path: string) => () => void;

const REFSPECS = ['+refs/heads/*:refs/heads/*', '+refs/tags/*:refs/tags/*'];

/** Lets every later git call use the credentials, which are then in no argument and in no file of the cache. */
function lendCredentials(url: string, publicUrl: string): void {
  const count = Number(process.env['GIT_CONFIG_COUNT'] ?? 0);
  process.env[`GIT_CONFIG_KEY_${count}`] = `url.${url}.insteadOf`;
  process.env[`GIT_CONFIG_VALUE_${count}`] = publicUrl;
  process.env['GIT_CONFIG_COUNT'] = String(count + 1);
}

async function update(clone: string): Promise<void> {
  await runGit(clone, ['fetch', '--quiet', '--prune', '--no-auto-gc', 'origin', ...REFSPECS]);
  const head = /^ref: (refs\/heads\/\S+)/.exec(await runGit(clone, ['ls-remote', '--symref', 'origin', 'HEAD']))?.[1];
  if (head) await runGit(clone, ['symbolic-ref', 'HEAD', head]);
}

/** Clones beside the final path, so that an interrupted or simultaneous build never finds half a clone. */
async function create(url: string, clone: string, parent: string, removeOnExit: RemoveOnExit): Promise<void> {
  const partial = join(parent, `partial-${randomUUID()}`);
  const removePartial = removeOnExit(partial);
  try {
    await runGit(parent, ['clone', '--quiet', '--bare', '--origin=origin', '--filter=blob:none', '--', url, partial]);
    await rename(partial, clone).catch((error: unknown) => {
      if (!existsSync(clone)) throw error;
    });
  } finally {
    removePartial();
  }
}

/** Returns the directory of an up-to-date blobless clone of `url`. */
export async function cloneIntoCache(url: string, cacheDirectory: string, removeOnExit: RemoveOnExit): Promise<string> {
  const publicUrl = /^https?:/i.test(url) ? stripCredentials(url) : url;
  if (publicUrl !== url) lendCredentials(url, publicUrl);
  const parent = join(cacheDirectory, 'clones', createHash('sha256').update(publicUrl).digest('hex').slice(0, 16));
  const clone = join(parent, `${basename(publicUrl, '.git').replace(/[^\w.-]/g, '-')}.git`);
  await mkdir(parent, { recursive: true, mode: 0o700 });
  try {
    await (existsSync(clone) ? update(clone) : create(publicUrl, clone, parent, removeOnExit));
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    throw new MergebookError(`Cannot fetch ${stripCredentials(url)}. Check the URL and your access.\n${error.stderr}`);
  }
  return clone;
}
