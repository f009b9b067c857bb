import { MergebookError } from '../../model/errors.ts';
import type { Repository } from './open-repository.ts';
import { CORRUPT_REPOSITORY_HINT, runGit } from './run-git.ts';

export interface Ref {
  name: string;
  commit: string;
}

export interface Branch extends Ref {
  isRemote: boolean;
}

export interface Tag extends Ref {
  /** Seconds since 1970: the tagger's date, else the commit's. */
  time: number;
}

export interface Refs {
  tags: Tag[];
  /** Local branches, then those of `Repository.trackedRemote`, by short name: `main` can occur twice. */
  branches: Branch[];
  /** The default branch, where the repository records it. */
  statedDefault: string | null;
  currentBranch: string | null;
  /** The commit that is checked out. */
  head: string | null;
}

const FORMAT = '--format=%(refname)%00%(objectname)%00%(symref)%00%(HEAD)%00%(creatordate:unix)';

export async function readRefs({ mainDirectory: mainDirectory, isMainBare, trackedRemote }: Repository): Promise<Refs> {
  const prefixes = ['refs/tags/', 'refs/heads/', ...(trackedRemote ? [`refs/remotes/${trackedRemote}/`] : [])];
  const getShortName = (ref: string): string => ref.slice(prefixes.find((prefix) => ref.startsWith(prefix))?.length);
  const listing = await runGit(mainDirectory, ['for-each-ref', FORMAT, ...prefixes]);
  const rows = listing.split('\n').flatMap((line) => (line ? [line.split('\0')] : []));

  // A tag may point at another tag, or at no commit at all.
  const input = ['HEAD', ...rows.map((row) => row[1] ?? '')].map((object) => `${object}^{}\n`).join('');
  const peeled = await runGit(mainDirectory, ['cat-file', '--batch-check=%(objecttype) %(objectname)'], { input });
  const [headLine = '', ...objects] = peeled.split('\n');
  const parseCommit = (line = ''): string | null => /^commit (\w+)$/.exec(line)?.[1] ?? null;

  const refs: Refs = { tags: [], branches: [], statedDefault: null, currentBranch: null, head: parseCommit(headLine) };
  rows.forEach(([ref = '', , target, marker, time], index) => {
    const [name, commit] = [getShortName(ref), parseCommit(objects[index])];
    if (objects[index]?.endsWith(' missing')) {
      throw new MergebookError(`Ref ${ref} points to a missing object. ${CORRUPT_REPOSITORY_HINT}`);
    }
    if (!commit) return;
    if (ref.startsWith('refs/tags/')) refs.tags.push({ name, commit, time: Number(time) });
    else if (!target) refs.branches.push({ name, commit, isRemote: ref.startsWith('refs/remotes/') });
    else if (name === 'HEAD') refs.statedDefault = getShortName(target);
    if (marker === '*') refs.currentBranch = name;
  });
  if (isMainBare) refs.statedDefault ??= refs.currentBranch;
  return refs;
}
