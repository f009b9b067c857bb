import { MergebookError } from '../model/errors.ts';
import type { Forge } from '../model/project.ts';
import type { Release } from '../model/release.ts';
import type { Reporter } from '../model/reporter.ts';
import { parseReleaseBody } from '../parsers/changelog/parse-changelog.ts';
import type { ChangelogSection } from '../parsers/changelog/types.ts';
import { getCacheDirectory } from '../process/cache-directory.js';
import type { MatchContext } from '../sources/github/match-pull-request.ts';
import type { SourceRecord } from '../sources/source-record.ts';

export interface GitHubData {
  records: SourceRecord[];
  /** By tag. */
  releaseBodies: Map<string, ChangelogSection>;
}

/** Fetches the pull requests `prs` and the bodies of `releases`. */
export async function readGitHub(
  { prs, releases, matchContext }: { prs: Set<number>; releases: Release[]; matchContext: MatchContext },
  forge: Forge | null,
  reporter: Reporter,
): Promise<GitHubData> {
  if (!forge) {
    throw new MergebookError(
      '--github needs to know the repository. Add a remote, or set "forge.url" in the configuration.',
    );
  }
  reporter.stage('Fetching pull requests');
  const { fetchPullRequests } = await import('../sources/github/fetch-pull-requests.ts');
  const { fetchReleaseBodies } = await import('../sources/github/fetch-release-bodies.ts');
  const records = await fetchPullRequests([...prs], {
    forge,
    cacheDirectory: getCacheDirectory(),
    matchContext,
    reporter,
  });
  const bodies = releases.length > 0 ? await fetchReleaseBodies({ forge, reporter }) : new Map<string, string>();
  return { records, releaseBodies: new Map(bodies.entries().map(([tag, body]) => [tag, parseReleaseBody(body)])) };
}
