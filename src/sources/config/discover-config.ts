import { realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Reporter } from '../../model/reporter.ts';
import { isGitUrl } from '../git/remote.ts';
import { checkCommittedConfig } from './committed-config.ts';
import { findConfig, getRepositoryRoot, listSearchDirectories } from './find-config.ts';
import { DEFAULT_CONTENT, readConfig, resolveFileConfig } from './read-config.ts';
import { configSchema, type Config } from '../../config/schema.ts';
import { checkDefaultContent, isInsideDirectory, readUntrustedConfig, restrictConfig } from './untrusted-config.ts';

/** The roots of the local repositories among `sources`. Without sources, that of the current directory. */
function listSourceRoots(sources: string[], searchDirectories: string[]): string[] {
  const paths = sources.filter((source) => source !== '-' && !isGitUrl(source));
  const [start = '.'] = searchDirectories;
  const candidates = sources.length > 0 ? paths : [start];
  // Only the current directory may be a subdirectory of the repository that it stands for.
  const roots = candidates.map((path) =>
    resolve(path) === resolve(start) ? (searchDirectories.at(-1) ?? path) : path,
  );
  return [...new Set(roots.flatMap((path) => getRepositoryRoot(path) ?? []))];
}

/**
 * Finds the configuration without `--config`: upwards from the current directory, then in the root of a local source.
 * The first file gives the settings. The others add only their maps, so that no withheld note is published.
 */
export async function discoverConfig(
  flags: { sources: string[]; github?: boolean | undefined; directory?: string },
  reporter: Pick<Reporter, 'warn'> | undefined,
): Promise<Config> {
  const { directory: start = '.' } = flags;
  const defaultContent = resolve(start, DEFAULT_CONTENT);
  const searchDirectories = listSearchDirectories(start);
  const localFiles = searchDirectories.flatMap((directory) => findConfig(directory) ?? []);
  const [nearestFile, ...outerFiles] = localFiles;
  let config = nearestFile === undefined ? undefined : resolveFileConfig(await readConfig(nearestFile), nearestFile);
  const otherConfigs = new Map<string, Config>();
  for (const file of outerFiles) otherConfigs.set(resolve(file), await readConfig(file));

  const roots = listSourceRoots(flags.sources.length > 0 ? flags.sources : (config?.sources ?? []), searchDirectories);
  for (const root of roots) {
    const file = findConfig(root);
    const isTrusted = isInsideDirectory(root, start);
    if (!isTrusted && nearestFile === undefined) checkDefaultContent(defaultContent, root);
    if (file === undefined) {
      await checkCommittedConfig(root);
      continue;
    }
    if (localFiles.some((localFile) => realpathSync(dirname(localFile)) === realpathSync(root))) continue;
    const sourceConfig = isTrusted ? await readConfig(file) : await readUntrustedConfig(file, root);
    if (config) otherConfigs.set(file, sourceConfig);
    else if (isTrusted) config = resolveFileConfig(sourceConfig, file);
    else
      config = restrictConfig(sourceConfig, { file, root, usesToken: flags.github === true, defaultContent }, reporter);
  }

  if (!config) return { ...configSchema.parse({}), content: defaultContent };
  const otherMaps = [...otherConfigs].flatMap(([file, { maps }]) => maps.map((path) => resolve(dirname(file), path)));
  return { ...config, otherConfigFiles: [...otherConfigs.keys()], maps: [...otherMaps, ...config.maps] };
}
