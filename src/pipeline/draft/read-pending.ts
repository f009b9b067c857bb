import type { Config } from '../../config/schema.ts';
import type { BumpEvidence } from '../../history/draft/bump.ts';
import { quoteText } from '../../history/check/placeholder.ts';
import { readGitHistory, type GitHistory } from '../../history/graph/git-history.ts';
import { assembleHistory } from '../../history/assemble-history.ts';
import { HistoryIndex } from '../../history/history-index.ts';
import { getEntryNotes } from '../../history/notes/announcement.ts';
import type { LocatedPackage } from '../../history/packages/find-packages.ts';
import { foldRelease } from '../../history/releases/fold-release.ts';
import { cleanText } from '../../markdown/clean-text.ts';
import { createMessageContext } from '../message-context.ts';
import { formatChangeLabel } from '../../model/format.ts';
import type { Reporter } from '../../model/reporter.ts';
import { findChangelogs } from '../../parsers/changelog/find-changelogs.ts';
import { parseChangelog } from '../../parsers/changelog/parse-changelog.ts';
import { readCommits } from '../../sources/git/read-commits.ts';
import { listTreeFiles } from '../../sources/git/read-tree.ts';
import { isReachable } from '../../sources/git/resolve-revision.ts';
import type { PackageBump } from '../../parsers/fragments/types.ts';
import { listFragmentBlobs } from '../../sources/notes/fragment-blobs.ts';
import { createEmptyNoteFiles } from '../../sources/notes/note-files.ts';
import { readFragments } from '../../sources/notes/read-fragments.ts';
import { createFetchingTextReader, type TextReader } from '../../sources/notes/text-reader.ts';
import type { OpenedSource } from '../open-source.ts';
import { readSources } from '../read-history.ts';
import { listChangeRanges, readPaths } from '../read-repository.ts';
import { isPackageName, type PackageSelection } from './select-package.ts';

/** The only release of the partial history. */
const PENDING_TAG = 'v0.0.0';
/** An unreleased section is at the top of its changelog. */
const MAX_CHANGELOG_PREFIX_LENGTH = 2 ** 17;

export interface PendingRange {
  commit: string;
  /** The commits whose history is already released. */
  baseCommits: string[];
  /** Also read the default branch, where the originals of backports state their kinds. */
  includeTrunk: boolean;
}

async function readRangeHistory(opened: OpenedSource, range: PendingRange, reporter: Reporter): Promise<GitHistory> {
  const { commit, baseCommits, includeTrunk } = range;
  const trunks = includeTrunk ? opened.published.trunks.slice(0, 1) : [{ name: 'HEAD', commit, isRemote: false }];
  const tips = [commit, ...trunks.map((trunk) => trunk.commit)];
  const commits = await readCommits(opened.repository.directory, tips, baseCommits);
  const { forge } = opened.identity;
  const published = { trunks, releaseBranches: [], tags: [{ name: PENDING_TAG, commit, time: 0 }] };
  const git = readGitHistory(commits, published, createMessageContext(forge), reporter);
  const boundary = new Set(commits.flatMap(({ hash, isBoundary }) => (isBoundary ? hash : [])));
  for (const [id, { candidate }] of git.changes) if (boundary.has(candidate.commit.hash)) git.changes.delete(id);
  return { ...git, records: git.records.filter((record) => !boundary.has(record.commit ?? '')) };
}

const getMatchLength = ({ directories }: LocatedPackage, path: string): number =>
  Math.max(-1, ...directories.map((directory) => (path.startsWith(`${directory}/`) ? directory.length : -1)));

/** A path belongs to the innermost package, and to every package that is the whole repository. */
function isOwnPath({ selected, others }: PackageSelection, path: string): boolean {
  const length = getMatchLength(selected, path);
  return (
    selected.directories.length === 0 || (length >= 0 && others.every((other) => getMatchLength(other, path) <= length))
  );
}

/** Reads the entries under "Unreleased" in the changelogs among `paths`. */
async function readUnreleasedEntries(
  directory: string,
  { commit, paths }: { commit: string; paths: string[] },
  readTexts: TextReader,
): Promise<BumpEvidence[]> {
  const changelogs = findChangelogs(paths);
  const hashes = changelogs.length > 0 ? await listTreeFiles(directory, commit) : new Map<string, undefined>();
  const blobs = changelogs.flatMap(({ path }) => {
    const hash = hashes.get(path);
    return hash ? { path, hash } : [];
  });
  const evidence: BumpEvidence[] = [];
  for await (const [{ path }, text] of readTexts(blobs)) {
    const sections = parseChangelog(path, text.slice(0, MAX_CHANGELOG_PREFIX_LENGTH), (version) => version === null);
    for (const { line, actionRequired, kind } of sections.flatMap(({ entries }) => entries))
      evidence.push({
        label: `${cleanText(path)}:${line}`,
        isBreaking: actionRequired,
        kinds: kind ? [kind] : [],
        statedBumps: [],
      });
  }
  return evidence;
}

/**
 * Reads only the commits of `range`, and returns what decides the package's bump. Returns null if none of them changes
 * the package.
 */
export async function readPendingChanges(
  opened: OpenedSource,
  range: PendingRange,
  selection: PackageSelection,
  config: Config,
  reporter: Reporter,
): Promise<BumpEvidence[] | null> {
  const { directory } = opened.repository;
  if (await isReachable(directory, range.commit, range.baseCommits)) return null;
  const git = await readRangeHistory(opened, range, reporter);
  const ranges = listChangeRanges(git);
  const paths = await readPaths(directory, ranges, reporter);
  const readTexts = createFetchingTextReader(directory, reporter);
  const readsFiles = config.changelogs !== false;
  const fragments = readsFiles
    ? await readFragments(await listFragmentBlobs(directory, ranges, paths), readTexts, reporter)
    : [];

  const repository = {
    identity: opened.identity,
    directory,
    git,
    files: Promise.resolve({ paths }),
    noteFiles: Promise.resolve({ ...createEmptyNoteFiles(), fragments }),
  };
  const rangeConfig = {
    ...config,
    infer: false,
    descriptions: false,
    advisories: [],
    packages: {},
    oldestRelease: undefined,
  };
  const history = assembleHistory(await readSources(rangeConfig, reporter, { repository }), rangeConfig, reporter);
  const index = new HistoryIndex(history);
  const [release] = history.releases;
  if (!release) return null;

  const { selected, others } = selection;
  const isOwnName = (name: string): boolean =>
    name === selected.name ||
    (!others.some((other) => isPackageName(other, name)) &&
      (isPackageName(selected, name) || selected.directories.length === 0));
  const fragmentsByChange = Map.groupBy(fragments, ({ changeId }) => changeId);
  const getBumps = (id: string): PackageBump[] => fragmentsByChange.get(id)?.flatMap(({ packages }) => packages) ?? [];
  const isOwnChange = (id: string): boolean =>
    getBumps(id).length > 0
      ? getBumps(id).some(({ name }) => isOwnName(name))
      : selected.directories.length === 0 || (paths.get(id)?.some((path) => isOwnPath(selection, path)) ?? true);
  if (!release.changes.some(isOwnChange)) return null;

  const evidence = foldRelease(index, release)
    .entries.filter(({ change }) => isOwnChange(change.id))
    .map((entry): BumpEvidence => {
      const { change } = entry;
      return {
        label: `${formatChangeLabel(change)} ${quoteText(change.title)}`,
        isBreaking: change.actionRequired,
        kinds: [...change.kinds, ...getEntryNotes(index, entry).flatMap(({ kinds }) => kinds)],
        statedBumps: getBumps(change.id).flatMap(({ name, bump }) => (isOwnName(name) ? bump : [])),
      };
    });
  const ownPaths = [...new Set(release.changes.flatMap((id) => paths.get(id) ?? []))].filter((path) =>
    isOwnPath(selection, path),
  );
  const unreleased = readsFiles
    ? await readUnreleasedEntries(directory, { commit: range.commit, paths: ownPaths }, readTexts)
    : [];
  return [...evidence, ...unreleased];
}
