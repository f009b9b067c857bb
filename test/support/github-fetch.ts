import { fetchPullRequests, type FetchOptions } from '../../src/sources/github/fetch-pull-requests.ts';
import { MockGitHubServer } from './github.ts';
import { createTempDirectory } from './repo.ts';
import { createRecordingReporter } from './reporter.ts';

export const createRange = (first: number, last: number) =>
  Array.from({ length: last - first + 1 }, (_, at) => first + at);

/** A GitHub with the pull requests 1 to `count`, and a way to fetch from it with one cache and no real waiting. */
export async function createFetchFixture(count: number) {
  const github = await MockGitHubServer.start();
  const all = createRange(1, count);
  for (const number of all) github.set(number);
  const cacheDirectory = createTempDirectory();
  const reporter = createRecordingReporter();
  const { environment, clock } = github;
  const forge = { type: 'github', url: 'https://github.com/example/widget' } as const;
  const fetch = (prs = all, options: Partial<FetchOptions> = {}) =>
    fetchPullRequests(prs, { forge, cacheDirectory, reporter, environment, clock, ...options });
  return { github, all, fetch, cacheDirectory, reported: reporter.reported };
}
