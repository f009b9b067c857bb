import { GitHubClient } from './client.ts';
import { systemClock } from './clock.ts';
import { resolveConnection } from './connection.ts';
import type { FetchOptions } from './fetch-pull-requests.ts';
import { buildReleasesQuery, type ReleasesPage } from './queries.ts';

const PAGE_SIZE = 100;

/** Returns the body of each published release, by tag. A page costs one point, so the bodies are not cached. */
export async function fetchReleaseBodies(
  options: Pick<FetchOptions, 'forge' | 'reporter' | 'environment' | 'clock'>,
): Promise<Map<string, string>> {
  const { forge, reporter, environment = process.env, clock = systemClock } = options;
  const client = new GitHubClient(resolveConnection(forge, environment), clock, reporter);
  const bodies = new Map<string, string>();
  let cursor: string | null = null;
  do {
    const { nodes, pageInfo }: ReleasesPage = await client.ask(PAGE_SIZE, (size) => buildReleasesQuery(size, cursor));
    // A token with push access also lists drafts, which are not public.
    for (const { tagName, description, isDraft } of nodes)
      if (description && !isDraft) bodies.set(tagName, description);
    cursor = pageInfo.hasNextPage ? pageInfo.endCursor : null;
  } while (cursor !== null);
  return bodies;
}
