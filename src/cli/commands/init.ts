import { existsSync, readFileSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { CONFIG_NAMES, findConfig } from '../../sources/config/find-config.ts';
import { findDefaultBranchTips } from '../../history/graph/published-refs.ts';
import { MergebookError, UsageError } from '../../model/errors.ts';
import { openRepository, type Repository } from '../../sources/git/open-repository.ts';
import { readRefs } from '../../sources/git/read-refs.ts';
import { detectForgeType, getRepositoryWebUrl } from '../../sources/git/remote.ts';
import { replaceFile } from '../output/replace-file.ts';
import { getTarballStatus, packSelf } from '../init/tarball.ts';
import { renderCheckWorkflow, renderSchedule, renderSettings, renderWorkflow } from '../init/templates.ts';

const WORKFLOW = '.github/workflows/mergebook.yml';
const SCHEDULE = '.github/workflows/mergebook-schedule.yml';
const CHECK_WORKFLOW = '.github/workflows/mergebook-check.yml';
const TARBALL = '.github/mergebook.tgz';

export interface InitFlags {
  /** What the workflow installs. By default, a copy of this mergebook that is kept in the repository. */
  package?: string;
  /** Also write the workflow that runs `mergebook check`. */
  check?: boolean;
}

/** `content` is null for an existing file that is kept. */
interface PlannedFile {
  path: string;
  content: string | Buffer | null;
  description?: string;
}

async function planTarball(path: string, isWorkflowNew: boolean): Promise<PlannedFile> {
  const status = existsSync(path) ? getTarballStatus(readFileSync(path)) : 'missing';
  if (status === 'missing' || status === 'truncated') {
    const repair = status === 'truncated' ? ' (the existing file was truncated)' : '';
    return {
      path,
      content: await packSelf(),
      description: `the copy of mergebook that the workflow installs${repair}`,
    };
  }
  if (status !== 'valid') {
    const problem = `${path} ${status === 'corrupt' ? 'is not a valid tarball' : 'holds a mergebook without a lockfile'}.`;
    if (isWorkflowNew) throw new MergebookError(`${problem} Delete it and run mergebook init again.`);
    console.error(`Warning: ${problem}`);
  }
  return { path, content: null };
}

async function writePlannedFile({ path, content, description }: PlannedFile): Promise<void> {
  if (content === null) {
    console.log(`Kept ${path} as it is. To get a new one, delete it first.`);
    return;
  }
  await replaceFile(path, content).catch((error: unknown) => {
    throw new MergebookError(`Cannot write ${path}: ${(error as Error).message}`);
  });
  console.log(`Wrote ${path}${description ? `, ${description}` : ''}`);
}

function formatNextSteps({ remote }: Repository, branch: string, written: string[]): string {
  const home = remote && getRepositoryWebUrl(remote.url);
  const onGitHub = home && detectForgeType(home) === 'github';
  return `
To publish${onGitHub ? '' : ', once the repository is on GitHub'}:
  1. Set Source to "GitHub Actions" at ${onGitHub ? `${home}/settings/pages` : 'Settings > Pages'}
     If the repository has a Pages site already, this one replaces it.
  2. Get the new files onto ${branch}:
       git add --force ${written.join(' ')}
       git commit -m "Publish the release history"
       git push

To see the site first, run: mergebook dev`;
}

/** Sets a repository up for GitHub Pages. Existing files are kept, except a truncated tarball or an empty workflow. */
export async function initRepository(flags: InitFlags): Promise<void> {
  if (flags.package !== undefined && /^\s*$|https?:\/\/[^/]*@/.test(flags.package)) {
    throw new UsageError('--package must be something that npm installs, with no credentials: it will be committed.');
  }
  const repository = await openRepository('.');
  if (repository.bare) throw new MergebookError('This repository is bare. Run mergebook init in a checkout of it.');
  const branch = findDefaultBranchTips(await readRefs(repository)).find(({ name }) => name !== 'HEAD')?.name ?? 'main';
  const resolvePath = (path: string): string => relative('.', join(repository.directory, path));
  const configPath = findConfig(resolvePath('.')) ?? resolvePath(CONFIG_NAMES[0]);
  const [workflowPath, schedulePath] = [resolvePath(WORKFLOW), resolvePath(SCHEDULE)];
  const isMissingOrEmpty = (path: string): boolean => !statSync(path, { throwIfNoEntry: false })?.size;
  const isWorkflowNew = isMissingOrEmpty(workflowPath);
  const checkPath = resolvePath(CHECK_WORKFLOW);
  const isCheckNew = flags.check === true && isMissingOrEmpty(checkPath);
  const packageSpec = flags.package ?? `./${TARBALL}`;

  // The workflow is written last, so that a failure leaves no workflow without its package.
  const files: PlannedFile[] = [
    { path: configPath, content: existsSync(configPath) ? null : await renderSettings(repository.directory) },
  ];
  if (flags.package === undefined) files.push(await planTarball(resolvePath(TARBALL), isWorkflowNew || isCheckNew));
  // An existing workflow may have a schedule of its own.
  if (existsSync(schedulePath)) files.push({ path: schedulePath, content: null });
  else if (isWorkflowNew) files.push({ path: schedulePath, content: await renderSchedule() });
  files.push({
    path: workflowPath,
    content: isWorkflowNew ? await renderWorkflow(branch, packageSpec) : null,
  });
  if (flags.check) files.push({ path: checkPath, content: isCheckNew ? await renderCheckWorkflow(packageSpec) : null });

  for (const file of files) await writePlannedFile(file);
  const writtenPaths = files.filter(({ content }) => content !== null).map(({ path }) => path);
  if (writtenPaths.length > 0) console.log(formatNextSteps(repository, branch, writtenPaths));
}
