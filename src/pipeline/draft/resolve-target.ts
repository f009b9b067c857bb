import { suggestTag } from '../../history/releases/resolve-version.ts';
import { formatUnknownTagError } from '../../history/releases/tag-lookup.ts';
import { UsageError } from '../../model/errors.ts';
import { resolveCommit } from '../../sources/git/resolve-revision.ts';
import { runGit } from '../../sources/git/run-git.ts';
import type { OpenedSource } from '../open-source.ts';

/** The commit that `--to` names. */
export interface Target {
  ref: string;
  commit: string;
  /** Without the remote's name. Undefined if `ref` is no branch. */
  branch: string | undefined;
}

/** Returns the commit of a local ref, or else of the tracked remote's branch with that name. */
export const findRefCommit = async (
  { repository: { directory, trackedRemote } }: OpenedSource,
  ref: string,
): ReturnType<typeof resolveCommit> =>
  (await resolveCommit(directory, ref)) ?? (await resolveCommit(directory, `${trackedRemote}/${ref}`));

export async function resolveTarget(opened: OpenedSource, ref: string): Promise<Target> {
  const { repository, refs, published } = opened;
  const { directory, trackedRemote } = repository;
  const commit = await findRefCommit(opened, ref);
  if (!commit) {
    const tags = published.tags.map(({ name }) => ({ tag: name }));
    throw new UsageError(
      `--to: ${formatUnknownTagError(ref, tags, suggestTag)} No branch or commit has that name either.`,
    );
  }
  const name = ref === 'HEAD' ? (await runGit(directory, ['branch', '--show-current'])).trim() : ref;
  const getNames = (branch: string): string[] =>
    ['', 'refs/heads/', `${trackedRemote}/`, `refs/remotes/${trackedRemote}/`].map((prefix) => prefix + branch);
  return { ref, commit, branch: refs.branches.find((branch) => getNames(branch.name).includes(name))?.name };
}
