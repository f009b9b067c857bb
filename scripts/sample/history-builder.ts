import { FastImport, type Commit } from './fast-import.ts';
import { createCherryPick, formatMergeMessage, type Backport, type PullRequest } from './pull-request.ts';
import { getAuthor, hashToInt, generatePullRequest } from './generate-pull-request.ts';

const MAIN = 'main';
const RELEASE_MANAGER = 'sample-walrus';
const HOUR = 3600;

/** Builds a history in order. Generated pull requests fill the gaps between the given PR numbers. */
export class HistoryBuilder {
  readonly git = new FastImport();
  private readonly supportedBranches = new Set<string>();
  private time = Date.UTC(2025, 0, 6, 9) / 1000;
  private nextPr = 1001;
  private generatedCount = 0;

  constructor(files: Record<string, string>) {
    this.createCommit(MAIN, 'Start Tidewheel, an invented project', RELEASE_MANAGER, files);
  }

  merge(...pullRequests: PullRequest[]): void {
    for (const pullRequest of pullRequests) this.mergeInto(MAIN, pullRequest);
  }

  mergeInto(branch: string, pullRequest: PullRequest): void {
    this.mergeGeneratedUntil(pullRequest.pr);
    this.commitMerge(branch, pullRequest);
  }

  backport(...backports: Backport[]): void {
    for (const backport of backports) this.mergeInto(backport.targetBranch, createCherryPick(backport));
  }

  commitDirectly(message: string, path: string): void {
    this.createCommit(MAIN, message, RELEASE_MANAGER, { [path]: `${message}\n` });
  }

  createTag(name: string, branch = MAIN): void {
    this.git.addTag(name, branch, RELEASE_MANAGER, (this.time += HOUR));
  }

  createRelease(version: string, branch: string, from = branch, files: Commit['files'] = {}): void {
    const parents = this.git.getTip(from);
    this.createCommit(
      branch,
      `Bump version to ${version}`,
      RELEASE_MANAGER,
      { VERSION: `${version}\n`, ...files },
      parents,
    );
    this.createTag(version, branch);
  }

  createReleaseBranch(branch: string, firstVersion: string): void {
    this.createRelease(firstVersion, branch, MAIN);
    this.supportedBranches.add(branch);
  }

  endSupport(branch: string): void {
    this.supportedBranches.delete(branch);
  }

  /**
   * Merges generated pull requests numbered below `pr`. Half of the bug fixes are backported to each supported branch.
   */
  mergeGeneratedUntil(pr: number): void {
    while (this.nextPr < pr) {
      const pullRequest = generatePullRequest(this.generatedCount++, this.nextPr);
      this.commitMerge(MAIN, pullRequest);
      if (
        pullRequest.kind !== 'bug' ||
        hashToInt(`pick ${pullRequest.pr}`, 2) ||
        this.nextPr + this.supportedBranches.size > pr
      )
        continue;
      for (const targetBranch of this.supportedBranches)
        this.commitMerge(targetBranch, createCherryPick({ pr: this.nextPr, originals: [pullRequest], targetBranch }));
    }
  }

  private commitMerge(branch: string, pullRequest: PullRequest): void {
    if (pullRequest.pr !== this.nextPr++) throw new Error(`Expected PR #${this.nextPr - 1}, got #${pullRequest.pr}.`);
    const author = getAuthor(pullRequest);
    const files = {
      [pullRequest.path]: `// Invented. Last changed by #${pullRequest.pr}.\n`,
      ...pullRequest.fragments,
    };
    const parents = this.git.getTip(branch);
    this.time += hashToInt(`wait ${pullRequest.pr}`, 60 * HOUR);
    if (!pullRequest.squashed) parents.push(this.createCommit(branch, pullRequest.title, author, files));
    this.createCommit(
      branch,
      formatMergeMessage(pullRequest, author),
      pullRequest.squashed ? author : 'sample-merge-robot',
      files,
      parents,
    );
  }

  private createCommit(
    branch: string,
    message: string,
    author: string,
    files: Commit['files'],
    parents?: number[],
  ): number {
    return this.git.addCommit({ branch, message, author, time: (this.time += HOUR), files, parents });
  }
}
