import type { Config } from '../config/schema.ts';
import type { HistoryInput } from '../history/assemble-history.ts';
import { getCommitRange } from '../history/graph/find-changes.ts';
import { readGitHistory, type GitHistory } from '../history/graph/git-history.ts';
import { listPublishedRefs } from '../history/graph/published-refs.ts';
import type { Reporter } from '../model/reporter.ts';
import { readChangedPaths } from '../sources/git/changed-paths.ts';
import { readOwnership } from '../sources/git/ownership.ts';
import { readCommits } from '../sources/git/read-commits.ts';
import { readManifests } from '../sources/git/read-manifests.ts';
import type { ChangeRange } from '../sources/notes/fragment-blobs.ts';
import type { NoteFiles } from '../sources/notes/note-files.ts';
import type { OpenedSource } from './open-source.ts';
import { readNoteFiles } from './read-note-files.ts';
import { createMessageContext } from './message-context.ts';

export interface RepositoryData {
  identity: HistoryInput['identity'];
  directory: string;
  git: GitHistory;
  /** Still being read, so that git works while messages are parsed. */
  files: Promise<HistoryInput['files']>;
  noteFiles: Promise<NoteFiles>;
}

export const listChangeRanges = ({ changes }: GitHistory): ChangeRange[] =>
  [...changes.values()].map((change) => ({ id: change.id, ...getCommitRange(change) }));

export async function readPaths(
  directory: string,
  changes: ChangeRange[],
  reporter: Reporter,
): Promise<Map<string, string[]>> {
  const pathsByHash = await readChangedPaths(directory, changes, reporter);
  return new Map(pathsByHash.size > 0 ? changes.map(({ id, hash }) => [id, pathsByHash.get(hash) ?? []]) : []);
}

async function readFiles(
  directory: string,
  pendingPaths: Promise<Map<string, string[]>>,
  trunk: string | undefined,
  reporter: Reporter,
): Promise<HistoryInput['files']> {
  const [paths, ownership] = await Promise.all([
    pendingPaths,
    trunk === undefined ? undefined : readOwnership(directory, trunk, reporter),
  ]);
  return { paths, ownership, tree: trunk === undefined ? undefined : await readManifests(directory, trunk) };
}

export async function readRepository(
  { repository, identity, published }: OpenedSource,
  config: Config,
  reporter: Reporter,
): Promise<RepositoryData> {
  const tips = listPublishedRefs(published).map((ref) => ref.commit);
  reporter.stage('Reading git');
  const context = createMessageContext(identity.forge);
  const git = readGitHistory(await readCommits(repository.directory, tips), published, context, reporter);
  const { directory } = repository;
  const changes = listChangeRanges(git);
  const paths = readPaths(directory, changes, reporter);
  const files = readFiles(directory, paths, tips[0], reporter);
  const { releases } = git.reachability;
  const noteFiles = readNoteFiles({ directory, published, releases, changes, paths }, config, reporter);
  // They are awaited later; until then a failure must not count as unhandled.
  void Promise.allSettled([files, noteFiles]);
  return { identity, directory, git, files, noteFiles };
}
