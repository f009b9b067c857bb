import { GitError, runGit } from './run-git.ts';

export interface PartialClone {
  /** The remote that has what the clone lacks. */
  remote: string;
  treeless: boolean;
}

/** Null for a whole clone. */
export async function readPartialClone(directory: string): Promise<PartialClone | null> {
  const settings = await runGit(directory, ['config', '--list', '-z']);
  const [, remote, filter = ''] = /(?:^|\0)remote\.([^\n\0]+)\.partialclonefilter\n([^\0]*)/.exec(settings) ?? [];
  return remote === undefined ? null : { remote, treeless: filter.includes('tree:') };
}

/** Fetches the `blobs` that the clone lacks, in one request. Returns the ones that it still lacks. */
export async function fetchBlobs(directory: string, remote: string, blobs: string[]): Promise<Set<string>> {
  // `--missing` keeps git from fetching each absent object.
  const args = ['rev-list', '--objects', '--no-object-names', '--missing=allow-any', '--ignore-missing', '--stdin'];
  const listing = blobs.length > 0 ? await runGit(directory, args, { input: `${blobs.join('\n')}\n` }) : '';
  const missing = new Set(blobs).difference(new Set(listing.split('\n')));
  if (missing.size === 0) return missing;

  // The same request that git makes for a single missing file. It moves no ref.
  const fetch = ['-c', 'fetch.negotiationAlgorithm=noop', 'fetch', '--quiet', '--stdin', '--filter=blob:none'];
  const nothingElse = ['--no-tags', '--no-write-fetch-head', '--recurse-submodules=no', '--no-auto-gc'];
  try {
    await runGit(directory, [...fetch, ...nothingElse, '--', remote], {
      input: `${[...missing].join('\n')}\n`,
      env: { GIT_TERMINAL_PROMPT: '0' },
    });
    return new Set();
  } catch (error) {
    if (error instanceof GitError) return missing;
    throw error;
  }
}
