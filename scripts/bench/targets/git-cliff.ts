import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatCount } from '../../../src/model/format.ts';
import { getSizeInBytes, assertCount, measureInDirectory, type BenchmarkTarget } from '../target.ts';
import { installGitCliff } from '../tools.ts';
import { MERGE_PATTERN, readMergeMessages } from './merge-messages.ts';

export const LATEST_GIT_CLIFF_VERSION = '2.14.2';
/** Later versions diff every commit for statistics, even if unused, which dominates their run time. */
export const FASTEST_GIT_CLIFF_VERSION = '2.12.0';

const CONFIG = String.raw`
[changelog]
body = """
## {{ version | default(value="Unreleased") }}
{% for commit in commits %}
- {{ commit.message | split(pat="\n") | first }}
{%- endfor %}

"""

[git]
conventional_commits = false
filter_unconventional = false
filter_commits = true
commit_parsers = [{ message = '${MERGE_PATTERN}', group = "Merged" }]
`;

export const getGitCliffName = (version: string, isOneRelease = false): string =>
  `git-cliff ${version}${isOneRelease ? ', one release' : ''}`;

/** Writes one line per merge, grouped by release. git-cliff follows one branch, so release branches are excluded. */
export function createGitCliffTarget(version: string, repo: string, range?: string): BenchmarkTarget {
  const name = getGitCliffName(version, range !== undefined);
  const executable = installGitCliff(version);
  const mergeCount = readMergeMessages(repo, [range ?? 'HEAD']).length;
  return {
    async run(directory) {
      const [configPath, outputPath] = [join(directory, 'cliff.toml'), join(directory, 'CHANGELOG.md')];
      writeFileSync(configPath, CONFIG);
      const usage = await measureInDirectory(
        [executable, '--offline', '--config', configPath, '--output', outputPath, ...(range ? [range] : [])],
        directory,
        {
          cwd: repo,
        },
      );
      assertCount(name, 'entries', readFileSync(outputPath, 'utf8').match(/^- /gm)?.length ?? 0, mergeCount);
      return [
        {
          ...usage,
          name,
          bytes: getSizeInBytes(outputPath),
          outputSummary: formatCount(mergeCount, 'entry', 'entries'),
        },
      ];
    },
  };
}
