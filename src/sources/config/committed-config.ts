import { parseDocument } from 'yaml';
import { MergebookError } from '../../model/errors.ts';
import { GitError, runGit } from '../git/run-git.ts';
import { CONFIG_NAMES } from './find-config.ts';

const DEFAULT_BRANCH_REFS = ['refs/remotes/origin/HEAD', 'refs/heads/main', 'refs/heads/master'];

/** `HEAD` and the likely default branch, or every branch if neither exists. */
async function listRevisions(root: string): Promise<string[]> {
  const input = ['HEAD', ...DEFAULT_BRANCH_REFS, ''].join('\n');
  const output = await runGit(root, ['cat-file', '--batch-check=%(objectname)'], { input });
  const [head, ...defaults] = output.split('\n').map((line) => /^[\da-f]+$/.exec(line)?.[0]);
  const revisions = [...new Set([head, defaults.find(Boolean)])].filter((hash) => hash !== undefined);
  if (revisions.length > 0) return revisions;
  return (await runGit(root, ['rev-parse', '--branches'])).split('\n').filter(Boolean);
}

/** A symlink or invalid YAML may name maps too. */
function mayNameMaps(text: string): boolean {
  const document = parseDocument(text, { logLevel: 'silent' });
  if (document.errors.length > 0) return true;
  const data = document.toJS() as string | { maps?: unknown[] } | null;
  return typeof data === 'string' || (data?.maps?.length ?? 0) > 0;
}

/**
 * For a repository without a configuration file on disk: a bare one, or a sparse or older checkout. Throws if its
 * committed configuration names maps, which may withhold notes.
 */
export async function checkCommittedConfig(root: string): Promise<void> {
  const revisions = await listRevisions(root).catch((error: unknown) => {
    // Reading the history reports why git cannot open the repository.
    if (error instanceof GitError) return [];
    throw error;
  });
  for (const revision of revisions) {
    const names = await runGit(root, ['ls-tree', '--name-only', revision, '--', ...CONFIG_NAMES]);
    for (const name of names.split('\n').filter(Boolean)) {
      if (!mayNameMaps(await runGit(root, ['cat-file', 'blob', `${revision}:${name}`]))) continue;
      throw new MergebookError(
        `${root} has ${name} in commit ${revision.slice(0, 12)}, but not checked out, so its maps cannot be applied ` +
          'and withheld notes would be published. Use a checkout that has it, or name a configuration with --config.',
      );
    }
  }
}
