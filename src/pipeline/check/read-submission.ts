import { existsSync, globSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../../config/schema.ts';
import { findDefaultBranchTips } from '../../history/graph/published-refs.ts';
import { MergebookError, UsageError } from '../../model/errors.ts';
import type { Reporter } from '../../model/reporter.ts';
import { listSearchDirectories } from '../../sources/config/find-config.ts';
import { readText } from '../../sources/files/read-text.ts';
import { openRepository, type Repository } from '../../sources/git/open-repository.ts';
import { readRefs } from '../../sources/git/read-refs.ts';
import { resolveCommit } from '../../sources/git/resolve-revision.ts';
import type { SourceRecord } from '../../sources/source-record.ts';
import type { BranchContent } from './read-branch.ts';
import { readPullRequestEvent, type PullRequestEvent } from './read-event.ts';
import { readMessageFile } from './read-message-file.ts';

const TEMPLATE_GLOBS = [
  '{.,.github,docs}/{pull_request_template,PULL_REQUEST_TEMPLATE}{.md,.txt,/*.md}',
  '.gitlab/merge_request_templates/*.md',
];

export interface CheckOptions {
  base?: string | undefined;
  messageFile?: string | undefined;
}

/** The input of `check`. */
export interface Submission {
  /** Null if a message is checked outside a repository. */
  repository: Repository | null;
  /** The commit whose history is not part of the submission. */
  baseCommit: string | null;
  headCommit: string | null;
  /** From `--message-file` or the Actions event. */
  description: SourceRecord | null;
  branch: BranchContent | null;
  /** The texts of the repository's pull request templates. */
  templates: string[];
}

async function resolveBase(repository: Repository, base: string | undefined): Promise<string> {
  const { directory, trackedRemote } = repository;
  if (base === undefined) {
    // The remote-tracking branch is last, and is what a pull request is merged into.
    const tip = findDefaultBranchTips(await readRefs(repository)).at(-1);
    if (!tip) throw new MergebookError(`${directory} has no commits yet. To check a message, pass --message-file.`);
    return tip.commit;
  }
  const commit = (await resolveCommit(directory, base)) ?? (await resolveCommit(directory, `${trackedRemote}/${base}`));
  if (commit) return commit;
  throw new UsageError(`--base: there is no branch, tag or commit ${base}. Check its spelling, or fetch it.`);
}

async function resolveEventBase(
  repository: Repository | null,
  { baseCommit }: PullRequestEvent,
  reporter: Reporter,
): Promise<string | null> {
  const commit = repository && baseCommit ? await resolveCommit(repository.directory, baseCommit) : null;
  if (!commit && baseCommit) {
    reporter.warn(
      `The base commit ${baseCommit.slice(0, 7)} is not checked out, so commits and fragments are not checked. ` +
        'Give actions/checkout "fetch-depth: 0".',
    );
  }
  return commit;
}

export async function readSubmission(options: CheckOptions, config: Config, reporter: Reporter): Promise<Submission> {
  const event = options.messageFile === undefined ? await readPullRequestEvent() : null;
  const description =
    options.messageFile === undefined ? (event?.record ?? null) : await readMessageFile(options.messageFile);
  const needsBase = options.base !== undefined || description === null;
  const isInRepository = existsSync(join(listSearchDirectories('.').at(-1) ?? '.', '.git'));
  const repository =
    needsBase || isInRepository ? await openRepository('.', config.forge.url, { allowShallow: !needsBase }) : null;

  let baseCommit: string | null = null;
  if (repository && needsBase) baseCommit = await resolveBase(repository, options.base);
  else if (event) baseCommit = await resolveEventBase(repository, event, reporter);
  if (!repository) return { repository, baseCommit, headCommit: null, description, branch: null, templates: [] };

  const { directory } = repository;
  const eventHead = event?.headCommit ? await resolveCommit(directory, event.headCommit) : null;
  const headCommit = eventHead ?? (await resolveCommit(directory, 'HEAD'));
  let branch: BranchContent | null = null;
  if (baseCommit && headCommit) {
    const { readBranch } = await import('./read-branch.ts');
    branch = await readBranch(directory, { base: baseCommit, head: headCommit }, reporter);
    if (config.changelogs === false) branch = { ...branch, fragments: [], changelogEntries: new Map() };
  }
  if (!description && !branch?.records.length) {
    throw new MergebookError(
      `HEAD has no commits that ${options.base ?? 'the default branch'} lacks, so there is nothing to check. ` +
        'Commit first, or pass --base or --message-file.',
    );
  }
  const templatePaths = globSync(TEMPLATE_GLOBS, { cwd: directory });
  const templates = await Promise.all(templatePaths.map((path) => readText(join(directory, path), 1)));
  return { repository, baseCommit: baseCommit ?? headCommit, headCommit, description, branch, templates };
}
