/** A pull request of the invented project. */
export interface PullRequest {
  pr: number;
  title: string;
  /** The only source file changed. The OWNERS file of its directory determines a SIG. */
  path: string;
  /** If absent, the message has no `release-note` block. */
  note?: string;
  /** The note files that it adds, by path. */
  fragments?: Record<string, string>;
  description?: string;
  /** Prow commands: `/sig storage`, `/kind bug`. */
  commands?: string[];
  /** The issue that it closes. */
  fixes?: number;
  /** Lines of the `docs` block. */
  docs?: string[];
  batch?: number[];
  author?: string;
  branch?: string;
  squashed?: boolean;
}

/** A pull request that cherry-picks `originals` onto `targetBranch`. */
export interface Backport {
  pr: number;
  originals: PullRequest[];
  targetBranch: string;
}

const formatFencedBlock = (name: string, text: string | undefined): string | undefined =>
  text && `\`\`\`${name}\n${text}\n\`\`\``;
const formatPrReferences = (prs: number[]): string[] => prs.map((pr) => `#${pr}`);

/** Formats the merge commit message in the style of a merge queue or a GitHub squash merge. */
export function formatMergeMessage(pullRequest: PullRequest, author: string): string {
  const { pr, title, batch, branch = `topic-${pr}` } = pullRequest;
  const queueLine = batch && `Automatic merge from submit-queue (batch tested with PRs ${batch.join(', ')})`;
  const header = pullRequest.squashed
    ? [`${title} (#${pr})`]
    : [`Merge pull request #${pr} from ${author}/${branch}`, queueLine, title];
  const body = [
    pullRequest.description,
    pullRequest.fixes && `Fixes #${pullRequest.fixes}`,
    pullRequest.commands?.join('\n'),
    formatFencedBlock('release-note', pullRequest.note),
    formatFencedBlock('docs', pullRequest.docs?.join('\n')),
  ];
  return [...header, ...body].filter(Boolean).join('\n\n');
}

export function createCherryPick({ pr, originals, targetBranch }: Backport): PullRequest {
  const references = formatPrReferences(originals.map((original) => original.pr));
  const titles = originals.map((original) => `#${original.pr}: ${original.title}`);
  return {
    pr,
    title: `Automated cherry pick of ${titles.join(' ')}`,
    branch: `automated-cherry-pick-of-${references.join('-')}-upstream-${targetBranch}`,
    description: `Cherry pick of ${references.join(' ')} on ${targetBranch}.\n\n${titles.join('\n')}`,
    path: originals[0]?.path ?? 'README.md',
  };
}

export function createRevert(original: PullRequest, pr: number, reason: string): PullRequest {
  return {
    pr,
    title: `Revert "${original.title}"`,
    branch: `revert-${original.pr}-topic`,
    description: `Reverts tidewheel/tidewheel#${original.pr}\n\n${reason}`,
    path: original.path,
  };
}
