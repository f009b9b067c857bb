import type { Config } from '../config/schema.ts';
import { findPublishedRefs, listPublishedRefs, type PublishedRefs } from '../history/graph/published-refs.ts';
import type { Project } from '../model/project.ts';
import type { Reporter } from '../model/reporter.ts';
import { identifyProject } from '../history/identify-project.ts';
import { MergebookError } from '../model/errors.ts';
import { cloneIntoCache } from '../sources/git/clone.ts';
import { openRepository, type Repository } from '../sources/git/open-repository.ts';
import { readRefs, type Refs } from '../sources/git/read-refs.ts';
import { isGitUrl, stripCredentials } from '../sources/git/remote.ts';
import { getCacheDirectory } from '../process/cache-directory.js';
import { removeOnExit } from '../process/lifetime.ts';
import { excludeStrayTags } from './exclude-stray-tags.ts';
import { excludeUnpushed } from './exclude-unpushed.ts';
import { readWorkflowDefaultBranch } from './workflow-default-branch.ts';

export interface OpenOptions {
  /** Also read local commits and branches that the remote-tracking branches lack. Default: false. */
  includeUnpushed?: boolean | undefined;
}

/** A repository whose refs are read, but none of its commits. */
export interface OpenedSource {
  repository: Repository;
  identity: Pick<Project, 'name' | 'forge'>;
  refs: Refs;
  published: PublishedRefs;
}

/** Opens a git directory or URL, and selects the refs to publish. */
export async function openSource(
  source: string,
  config: Config,
  reporter: Reporter,
  { includeUnpushed }: OpenOptions,
): Promise<OpenedSource> {
  const shownName = stripCredentials(source);
  if (isGitUrl(source)) reporter.stage(`Fetching ${shownName}`);
  const repository = await openRepository(
    isGitUrl(source) ? await cloneIntoCache(source, getCacheDirectory(), removeOnExit) : source,
    config.forge.url,
  );
  const refs = await readRefs(repository);
  refs.statedDefault = readWorkflowDefaultBranch(repository, refs) ?? refs.statedDefault;
  const identity = identifyProject({ remoteUrl: repository.remote?.url, directoryName: repository.name }, config);
  const found = findPublishedRefs(refs, config, reporter);
  const candidates =
    config.tags.length > 0 ? found : await excludeStrayTags(repository.directory, found, identity.name, reporter);
  if (listPublishedRefs(candidates).length === 0) {
    throw new MergebookError(`${shownName} has no commits yet. Commit or fetch something, then try again.`);
  }
  const published = includeUnpushed ? candidates : await excludeUnpushed(repository, candidates, refs, reporter);
  if (listPublishedRefs(published).length === 0) {
    throw new MergebookError(
      `${shownName} has no pushed commits on its default branch. Push it, or pass --include-unpushed.`,
    );
  }

  return { repository, identity, refs, published };
}
