import type { Forge } from '../../model/project.ts';
import type { Reporter } from '../../model/reporter.ts';
import type { SourceRecord } from '../source-record.ts';
import { openShards, getRepositoryCacheDirectory, saveShard, type CacheShard } from './cache.ts';
import { GitHubClient } from './client.ts';
import { formatDuration, systemClock, type Clock } from './clock.ts';
import { resolveConnection, type Environment } from './connection.ts';
import { evictEditedPullRequests } from './evict-edited.ts';
import { findMismatch, type MatchContext, type Mismatch } from './match-pull-request.ts';
import { buildPullRequestQuery, type PullRequest } from './queries.ts';

/** A batch costs one point, of the 1,000 an hour that a workflow has. */
const BATCH_SIZE = 50;

const MISMATCH_LABELS: Record<Mismatch, string> = {
  unmerged: 'pull requests that are not merged',
  unrelated: 'pull requests that are not the change with their number',
};

export interface FetchOptions {
  forge: Forge;
  cacheDirectory: string;
  reporter: Reporter;
  /** If given, a pull request that is not the change with its number is reported and omitted. */
  matchContext?: MatchContext;
  environment?: Environment;
  clock?: Clock;
}

function toRecord(pr: number, { title, body, headRefName, author, labels, milestone }: PullRequest): SourceRecord {
  return {
    origin: 'github',
    pr,
    pullRequest: { title, body, branch: headRefName },
    labels: labels?.nodes.map(({ name }) => name) ?? [],
    // Everywhere but in this API, an app's login has the suffix.
    ...(author && { login: author.__typename === 'Bot' ? `${author.login}[bot]` : author.login }),
    ...(milestone && { milestone: milestone.title }),
  };
}

async function fetchUncached(
  shards: Map<number, CacheShard>,
  client: GitHubClient,
  clock: Clock,
  reporter: Reporter,
): Promise<void> {
  const uncachedNumbers = [...shards].flatMap(([number, { pullRequests }]) => {
    const entry = pullRequests.get(number);
    return entry === null || entry?.state ? [] : number;
  });
  const start = clock.now();
  let done = 0;
  while (done < uncachedNumbers.length) {
    const answer = await client.ask(BATCH_SIZE, (size) =>
      buildPullRequestQuery(uncachedNumbers.slice(done, done + size)),
    );
    const touched = new Set<CacheShard>();
    for (const [number, pullRequest] of answer) {
      const shard = shards.get(number);
      shard?.pullRequests.set(number, pullRequest);
      if (shard) touched.add(shard);
    }
    for (const shard of touched) await saveShard(shard);
    done += answer.length;
    const timeLeft = ((clock.now() - start) / done) * (uncachedNumbers.length - done);
    reporter.progress(
      `${done} of ${uncachedNumbers.length}${timeLeft > 0 ? `, about ${formatDuration(timeLeft)} left` : ''}`,
    );
  }
}

/** Gives a record for each of the pull requests that exists, as it is now, or fails. It never gives only some. */
export async function fetchPullRequests(prs: number[], options: FetchOptions): Promise<SourceRecord[]> {
  const { forge, cacheDirectory, reporter, matchContext, environment = process.env, clock = systemClock } = options;
  const connection = resolveConnection(forge, environment);
  if (prs.length === 0) return [];

  const client = new GitHubClient(connection, clock, reporter);
  const numbers = prs.toSorted((a, b) => a - b);
  const shards = await openShards(getRepositoryCacheDirectory(cacheDirectory, connection), numbers, reporter);
  await evictEditedPullRequests(shards, client);
  await fetchUncached(shards, client, clock, reporter);

  return [...shards].flatMap(([number, { pullRequests }]) => {
    const pullRequest = pullRequests.get(number);
    const mismatch = pullRequest && matchContext && findMismatch(number, pullRequest, matchContext);
    if (pullRequest && !mismatch) return toRecord(number, pullRequest);
    reporter.skip(mismatch ? MISMATCH_LABELS[mismatch] : 'pull requests that GitHub does not have', `#${number}`);
    return [];
  });
}
