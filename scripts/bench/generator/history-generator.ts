import { FastImport, type Commit } from '../../sample/fast-import.ts';
import { createCherryPick, formatMergeMessage, createRevert, type PullRequest } from '../../sample/pull-request.ts';
import { SeededRandom } from './seeded-random.ts';
import { TextGenerator, generateWord } from './text-generator.ts';
import { SourceTree } from './source-tree.ts';

const MAIN = 'main';
const BOT_AUTHOR = 'invented-robot';
const KINDS = ['bug', 'cleanup', 'feature', 'documentation', 'flake', 'api-change', 'deprecation'];
const MERGES_PER_TAG = 77;
/** The tags of one release cycle of about 1,000 merges. Patch releases rotate over the supported lines. */
const RELEASE_CYCLE = 'rc.1 final patch alpha.1 patch patch alpha.2 patch patch beta.1 patch patch patch'.split(' ');
const SUPPORTED_LINE_COUNT = 3;

/** Generates a synthetic history one merge at a time, with roughly the proportions of Kubernetes' history. */
export class HistoryGenerator {
  readonly git = new FastImport();
  private readonly random = new SeededRandom();
  private readonly textGenerator = new TextGenerator(this.random);
  private readonly tree: SourceTree;
  private readonly authorCount: number;
  /** Newest first. */
  private supportedLines: { version: string; patch: number }[] = [];
  /** Merged since the last release branch was created, and neither backported nor reverted. */
  private recentPullRequests: PullRequest[] = [];
  private readonly pendingBackports: { original: PullRequest; targetBranch: string }[] = [];
  private time = Date.UTC(2000, 0, 1) / 1000;
  private pr = 0;
  private mergedCount = 0;

  constructor(mergeCount: number) {
    this.tree = new SourceTree(this.random, mergeCount);
    this.authorCount = Math.ceil(mergeCount / 15);
    this.createCommit(MAIN, 'Start an invented project', BOT_AUTHOR, this.tree.createOwnersFiles());
  }

  mergeNext(): void {
    this.pr += 1 + this.random.nextInt(3);
    const sample = this.random.nextFloat();
    const candidate = sample < 0.048 ? this.recentPullRequests.splice(-1 - this.random.nextInt(40), 1)[0] : undefined;
    const isRevert = candidate && sample < 0.014;
    if (candidate && !isRevert) {
      const lines = this.supportedLines.slice(0, 1 + this.random.nextInt(SUPPORTED_LINE_COUNT));
      this.pendingBackports.push(
        ...lines.map(({ version }) => ({ original: candidate, targetBranch: `release-${version}` })),
      );
    }
    const backport = isRevert ? undefined : this.pendingBackports.shift();
    if (isRevert)
      this.mergePullRequest(MAIN, createRevert(candidate, this.pr, this.textGenerator.generateSentence(this.pr)));
    else if (backport)
      this.mergePullRequest(
        backport.targetBranch,
        createCherryPick({ pr: this.pr, originals: [backport.original], targetBranch: backport.targetBranch }),
      );
    else this.mergeNewPullRequest();
    if (this.random.nextBoolean(0.02))
      this.createCommit(MAIN, this.textGenerator.generateTitle(), BOT_AUTHOR, { 'README.md': `${this.pr}\n` });
    if (++this.mergedCount % MERGES_PER_TAG === 0) this.createNextTag(this.mergedCount / MERGES_PER_TAG - 1);
  }

  private mergeNewPullRequest(): void {
    const { random, textGenerator, pr } = this;
    const directoryId = this.tree.pickDirectory();
    const [path = '', ...otherPaths] = this.tree.pickPaths(directoryId);
    const sample = random.nextFloat();
    const note =
      sample < 0.11 ? `${sample < 0.003 ? 'ACTION REQUIRED: ' : ''}${textGenerator.generateSentence(pr)}` : 'NONE';
    const pullRequest: PullRequest = {
      pr,
      path,
      title: textGenerator.generateTitle(),
      ...(sample < 0.27 && { note }),
      ...(random.nextBoolean(0.6) && { description: textGenerator.generateDescription(pr) }),
      ...(random.nextBoolean(0.15) && { fixes: Math.max(1, pr - random.nextSize(300)) }),
      ...(random.nextBoolean(0.22) && { batch: [pr, pr + 1, pr + 2] }),
      commands: [
        ...(random.nextBoolean(0.08) ? [`/sig ${this.tree.getSig(directoryId)}`] : []),
        ...(random.nextBoolean(0.02) ? [`/kind ${KINDS[random.nextSkewedInt(KINDS.length)] ?? ''}`] : []),
      ],
    };
    this.recentPullRequests.push(pullRequest);
    this.mergePullRequest(MAIN, pullRequest, otherPaths);
  }

  private mergePullRequest(branch: string, pullRequest: PullRequest, otherPaths: string[] = []): void {
    const author = `invented-${generateWord(this.random.nextSkewedInt(this.authorCount))}`;
    const toFileContents = (paths: string[]): Record<string, string> =>
      Object.fromEntries(paths.map((path) => [path, `// ${pullRequest.pr}\n`]));
    const paths = [pullRequest.path, ...otherPaths];
    const base = this.git.getTip(branch);
    const splitIndex = this.random.nextBoolean(0.5) ? 1 : paths.length;
    this.createCommit(branch, pullRequest.title, author, toFileContents(paths.slice(0, splitIndex)));
    if (splitIndex < paths.length)
      this.createCommit(branch, this.textGenerator.generateTitle(), author, toFileContents(paths.slice(splitIndex)));
    this.createCommit(branch, formatMergeMessage(pullRequest, author), BOT_AUTHOR, toFileContents(paths), [
      ...base,
      ...this.git.getTip(branch),
    ]);
  }

  private createNextTag(tagIndex: number): void {
    const minor = Math.floor(tagIndex / RELEASE_CYCLE.length);
    const step = RELEASE_CYCLE[tagIndex % RELEASE_CYCLE.length] ?? '';
    const version = `1.${minor}`;
    const patchedLine = this.supportedLines[tagIndex % this.supportedLines.length];
    if (step === 'rc.1') {
      this.createRelease(version, '0-rc.1', MAIN);
      this.supportedLines = [{ version, patch: 0 }, ...this.supportedLines].slice(0, SUPPORTED_LINE_COUNT);
      this.recentPullRequests = [];
    } else if (step === 'final') this.createRelease(version, '0');
    else if (step === 'patch' && patchedLine) this.createRelease(patchedLine.version, String(++patchedLine.patch));
    else this.git.addTag(`v1.${minor + 1}.0-${step}`, MAIN, BOT_AUTHOR, this.time);
  }

  private createRelease(version: string, suffix: string, from = `release-${version}`): void {
    const tag = `v${version}.${suffix}`;
    this.createCommit(
      `release-${version}`,
      `Bump version to ${tag}`,
      BOT_AUTHOR,
      { VERSION: tag },
      this.git.getTip(from),
    );
    this.git.addTag(tag, `release-${version}`, BOT_AUTHOR, this.time);
  }

  private createCommit(
    branch: string,
    message: string,
    author: string,
    files: Commit['files'],
    parents?: number[],
  ): number {
    return this.git.addCommit({ branch, message, author, time: (this.time += 900), files, parents });
  }
}
