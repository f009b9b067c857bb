import type { Config } from '../config/schema.ts';
import type { Project } from '../model/project.ts';
import { detectForgeType, getRepositoryWebUrl } from '../sources/git/remote.ts';

/** Returns the project's name and forge: from `config`, then the remote URL, then the directory name. */
export function identifyProject(
  { remoteUrl, directoryName }: { remoteUrl: string | undefined; directoryName: string | undefined },
  config: Pick<Config, 'title' | 'forge' | 'github'>,
): Pick<Project, 'name' | 'forge'> {
  const url = getRepositoryWebUrl(config.forge.url ?? remoteUrl ?? '', config.forge.type);
  const fromUrl = url && new URL(url).pathname.split('/').at(-1);
  const inferredType = url ? detectForgeType(url) : 'unknown';
  // `github: true` states that a host of unknown type runs GitHub Enterprise.
  const type = config.forge.type ?? (inferredType === 'unknown' && config.github ? 'github' : inferredType);
  return {
    name: config.title ?? [fromUrl, directoryName].find(Boolean) ?? 'Project',
    forge: url ? { type, url } : null,
  };
}
