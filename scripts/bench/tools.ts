import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MergebookError } from '../../src/model/errors.ts';
import { getCacheDirectory } from '../../src/process/cache-directory.js';

const HUGO_VERSION = '0.162.1';
const PAGEFIND_VERSION = '1.6.0';

export const getBenchCachePath = (...names: string[]): string => join(getCacheDirectory(), 'bench', ...names);

/** The version string reported by each tool in use. */
export const toolVersions = new Set<string>();

/** Returns the cache directory `name`, first populating it with `getCommand` unless an earlier run completed. */
export function ensureCached(name: string, getCommand: (directory: string) => string[]): string {
  const directory = getBenchCachePath(name);
  const completionMarker = `${directory}.whole`;
  if (existsSync(completionMarker) && existsSync(directory)) return directory;
  console.error(`Caching ${name} in ${getBenchCachePath()}`);
  for (const path of [completionMarker, directory]) rmSync(path, { recursive: true, force: true });
  mkdirSync(getBenchCachePath(), { recursive: true });
  const [executable = '', ...args] = getCommand(directory);
  if (spawnSync(executable, args, { stdio: ['ignore', 2, 2] }).status !== 0) {
    throw new MergebookError(`Failed to create ${name}. Command failed: ${[executable, ...args].join(' ')}`);
  }
  writeFileSync(completionMarker, '');
  return directory;
}

function recordVersion(executable: string, versionArgument: string): string {
  const { status, stdout } = spawnSync(executable, [versionArgument], { encoding: 'utf8' });
  if (status !== 0)
    throw new MergebookError(`${executable} ${versionArgument} failed. Remove ${getBenchCachePath()} to reinstall it.`);
  toolVersions.add(/^\S+ v?[\d.]+/.exec(stdout)?.[0] ?? stdout.trim());
  return executable;
}

/** Returns the path of the native executable, bypassing npm's Node wrapper. */
function installFromNpm(name: string, version: string, executable: string): string {
  const directory = ensureCached(`${name}-${version}`, (prefix) => {
    return ['npm', 'install', '--prefix', prefix, '--ignore-scripts', '--no-audit', '--no-fund', `${name}@${version}`];
  });
  return recordVersion(join(directory, 'node_modules', executable), '--version');
}

export const installGitCliff = (version: string): string =>
  installFromNpm('git-cliff', version, `git-cliff-linux-${process.arch}/bin/git-cliff`);

export const installPagefind = (): string =>
  installFromNpm('pagefind', PAGEFIND_VERSION, `@pagefind/linux-${process.arch}/bin/pagefind_extended`);

export function installHugo(): string {
  const conda = ['micromamba', 'mamba', 'conda'].find((name) => spawnSync(name, ['--version']).status === 0);
  if (!conda) {
    if (spawnSync('hugo', ['version']).status === 0) return recordVersion('hugo', 'version');
    throw new MergebookError(`Hugo not found. Put micromamba, conda or Hugo ${HUGO_VERSION} on the PATH.`);
  }
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  const directory = ensureCached(`hugo-${HUGO_VERSION}`, (prefix) => {
    return [conda, 'create', '--yes', '--quiet', '--prefix', prefix, ...channel, `hugo=${HUGO_VERSION}`];
  });
  return recordVersion(join(directory, 'bin', 'hugo'), 'version');
}
