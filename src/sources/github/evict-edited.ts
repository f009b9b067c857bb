import { saveShard, type CacheShard } from './cache.ts';
import type { GitHubClient } from './client.ts';
import { MINUTE } from './clock.ts';
import { buildUpdatesQuery, type MergeStatus, type UpdatesPage } from './queries.ts';

const PAGE_SIZE = 100;
/** An edit may reach GitHub's list a little after a later one. */
const OVERLAP = MINUTE;

interface Updates {
  /** When each was last edited, by number. */
  times: Map<number, string>;
  statuses: Map<number, MergeStatus>;
  newest: number;
  /** No edit after this time is missing from `times`. */
  completeAfter: number;
}

/** Lists the edits back to `since`, but gives up after `most`, when fetching everything again is as cheap. */
async function listUpdates(client: GitHubClient, since: number, most: number): Promise<Updates> {
  const updates: Updates = { times: new Map(), statuses: new Map(), newest: 0, completeAfter: Infinity };
  let cursor: string | null = null;
  let listed = 0;
  do {
    const { nodes, pageInfo }: UpdatesPage = await client.ask(PAGE_SIZE, (size) => buildUpdatesQuery(size, cursor));
    for (const { number, updatedAt, ...status } of nodes) {
      updates.statuses.set(number, status);
      updates.times.set(number, updatedAt);
      updates.newest = Math.max(updates.newest, Date.parse(updatedAt));
      updates.completeAfter = Date.parse(updatedAt);
    }
    if (!pageInfo.hasNextPage) updates.completeAfter = -Infinity;
    cursor = pageInfo.endCursor;
    listed += nodes.length || PAGE_SIZE;
  } while (updates.completeAfter >= since && listed <= most);
  return updates;
}

/**
 * Brings the shards up to date by dropping what may have been edited, so that all that is left to do is to fetch what
 * they lack. Their new time is taken before any fetch: what is edited during this build is found by the next.
 * Entries without a merge status take it from the list of edits, which costs half as much as fetching them again.
 */
export async function evictEditedPullRequests(
  shardsByNumber: Map<number, CacheShard>,
  client: GitHubClient,
): Promise<void> {
  const shards = [...new Set(shardsByNumber.values())];
  const filled = shards.filter(({ pullRequests }) => pullRequests.size > 0);
  let since = filled.reduce((oldest, { asOf }) => Math.min(oldest, asOf - OVERLAP), Infinity);
  for (const [number, { pullRequests }] of shardsByNumber) {
    const entry = pullRequests.get(number);
    if (entry && !entry.state) since = Math.min(since, Date.parse(entry.updatedAt));
  }
  const cached = filled.reduce((sum, { pullRequests }) => sum + pullRequests.size, 0);
  const { times, statuses, newest, completeAfter } = await listUpdates(client, since, cached);

  for (const shard of shards) {
    const { pullRequests, asOf } = shard;
    const sizeBefore = pullRequests.size;
    let hasNewStatus = false;
    const covered = completeAfter < asOf - OVERLAP;
    for (const [number, pullRequest] of pullRequests) {
      const unchanged = times.has(number) ? times.get(number) === pullRequest?.updatedAt : covered;
      if (!unchanged) pullRequests.delete(number);
      else if (pullRequest && !pullRequest.state && statuses.has(number)) {
        Object.assign(pullRequest, statuses.get(number));
        hasNewStatus = true;
      }
    }
    shard.asOf = newest;
    if (sizeBefore > 0 && (hasNewStatus || asOf !== newest || pullRequests.size < sizeBefore)) await saveShard(shard);
  }
}
