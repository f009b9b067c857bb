import { existsSync, realpathSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { MergebookError } from '../../model/errors.ts';
import type { Reporter } from '../../model/reporter.ts';
import { listFiles } from '../files/list-files.ts';
import { DEFAULT_CONTENT, readConfig, resolveFileConfig } from './read-config.ts';
import type { Config } from '../../config/schema.ts';

const TRUST_ADVICE = 'If you trust the repository, run mergebook inside it, or name its configuration with --config.';

const resolveSymlinks = (path: string): string => (existsSync(path) ? realpathSync(path) : resolve(path));
const getPathSegments = (root: string, path: string): string[] =>
  relative(resolveSymlinks(root), resolveSymlinks(path)).split(sep);

/** Whether `path` is `root` or below it, after symlinks are resolved. */
export const isInsideDirectory = (root: string, path: string): boolean => getPathSegments(root, path)[0] !== '..';

const hasHandWrittenPages = (content: string): boolean =>
  ['pages', 'releases'].some((name) => existsSync(join(content, name)));

/** `.git` counts as outside, because its configuration can hold credentials. */
function checkInsideWorkingTree(root: string, path: string): void {
  if (!getPathSegments(root, path).some((segment) => /^\.(?:\.|git)$/i.test(segment))) return;
  throw new MergebookError(
    `The configuration in ${root} uses ${path}, which is outside its working tree. ${TRUST_ADVICE}`,
  );
}

/** Reads the configuration of a repository that is only named as a source, and checks the paths that it reads. */
export async function readUntrustedConfig(file: string, root: string): Promise<Config> {
  const checkPath = (path: string): void => checkInsideWorkingTree(root, path);
  checkPath(file);
  const config = await readConfig(file);
  for (const path of [...config.maps, ...config.advisories]) await listFiles(resolve(root, path), checkPath);
  return config;
}

/** Removes the settings that would run code, read other sources or choose what the user's token fetches. */
export function restrictConfig(
  config: Config,
  { file, root, usesToken, defaultContent }: { file: string; root: string; usesToken: boolean; defaultContent: string },
  reporter: Pick<Reporter, 'warn'> | undefined,
): Config {
  for (const path of [...config.css, config.logo ?? '.']) checkInsideWorkingTree(root, resolve(root, path));
  const forge = { ...config.forge };
  if (usesToken) delete forge.url;
  const ignored = [
    hasHandWrittenPages(resolve(root, config.content)) && 'hand-written MDX',
    config.sources.some((source) => resolve(root, source) !== root) && '"sources"',
    Object.keys(config.components).length > 0 && '"components"',
    config.github && !usesToken && '"github"',
    config.forge.url !== forge.url && '"forge.url"',
  ].filter(Boolean);
  if (ignored.length > 0) reporter?.warn(`${file}: ignored ${ignored.join(', ')}. ${TRUST_ADVICE}`);
  const restricted = { ...config, content: DEFAULT_CONTENT, components: {}, sources: [], github: false, forge };
  return { ...resolveFileConfig(restricted, file), content: defaultContent };
}

/** The default `./content` can be the untrusted repository itself, when that is its directory's name. */
export function checkDefaultContent(content: string, root: string): void {
  if (!isInsideDirectory(root, content) || !hasHandWrittenPages(content)) return;
  throw new MergebookError(
    `The hand-written MDX in ${content} belongs to the source ${root}, and can run code. ` +
      'Run mergebook in another directory, or use --config to trust it.',
  );
}
