import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { sep } from 'node:path';
import { z } from 'zod';
import { MergebookError } from '../model/errors.ts';
import type { Repository } from '../sources/git/open-repository.ts';
import type { Refs } from '../sources/git/read-refs.ts';
import { getRepositoryWebUrl } from '../sources/git/remote.ts';

const eventSchema = z.object({ repository: z.object({ default_branch: z.string() }) });

/** Whether the environment describes `repository`. A job may read other repositories as well. */
function isRunRepository({ directory, remote }: Repository): boolean {
  const { GITHUB_REPOSITORY: fullName, GITHUB_SERVER_URL: serverUrl, GITHUB_WORKSPACE: workspace } = process.env;
  const homePage = remote && getRepositoryWebUrl(remote.url);
  if (fullName && homePage) {
    const expected = `${serverUrl ?? new URL(homePage).origin}/${fullName}`;
    return homePage.toLowerCase() === expected.toLowerCase();
  }
  if (workspace) return existsSync(workspace) && realpathSync(workspace) === directory;
  return (realpathSync('.') + sep).startsWith(directory + sep);
}

function readEventDefaultBranch(): string | undefined {
  const eventPath = process.env['GITHUB_EVENT_PATH'];
  if (!eventPath || !existsSync(eventPath)) return undefined;
  try {
    // Some events have no `repository`.
    return eventSchema.safeParse(JSON.parse(readFileSync(eventPath, 'utf8'))).data?.repository.default_branch;
  } catch (error) {
    throw new MergebookError(`Cannot read GITHUB_EVENT_PATH (${eventPath}): ${(error as Error).message}`);
  }
}

/** The default branch according to the environment, since a checkout in GitHub Actions has no `origin/HEAD`. */
export function readWorkflowDefaultBranch(repository: Repository, { branches }: Refs): string | null {
  if (!isRunRepository(repository)) return null;
  const variable = process.env['MERGEBOOK_DEFAULT_BRANCH'];
  const name = variable || readEventDefaultBranch();
  if (!name) return null;
  if (branches.some((branch) => branch.name === name)) return name;
  throw new MergebookError(
    `${variable ? 'MERGEBOOK_DEFAULT_BRANCH' : 'GITHUB_EVENT_PATH'} names the default branch "${name}", which ` +
      `${repository.directory} does not have. Fetch it. In GitHub Actions, give actions/checkout "fetch-depth: 0".`,
  );
}
