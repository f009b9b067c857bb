import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { exitWithError } from '../src/process/exit.js';

/** @param {string} file @returns {{ version?: string, packages?: Record<string, { version: string, optional?: true }> }} */
const readJson = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {});

/** Installs the lockfile's packages, unless each is there already. @param {string} root @param {NodeJS.ProcessEnv} env */
export function installMissingPackages(root, env) {
  const locked = Object.entries(readJson(join(root, 'package-lock.json')).packages ?? {});
  const complete = locked.every(
    ([path, { version, optional }]) => optional || readJson(join(root, path, 'package.json')).version === version,
  );
  if (complete) return;
  console.error('Installing packages.');
  const args = ['install', '--no-save', '--include=dev', '--no-audit', '--no-fund'];
  const { status } = spawnSync('npm', args, { cwd: root, env, stdio: ['ignore', 2, 2] });
  if (status !== 0) exitWithError('Could not install the packages. Run `npm ci` to see why.');
}
