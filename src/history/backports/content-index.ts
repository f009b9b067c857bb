import type { Change } from '../../model/change.ts';
import type { Commit } from '../../sources/git/read-commits.ts';
import { getCommitSubject } from '../graph/commit-graph.ts';
import type { ChangeGraph } from './change-graph.ts';
import type { OwnedHash } from './reference-index.ts';
import { isGenericSubject, normalizeSubject } from './subjects.ts';

/** What changes do to files, by change id. */
export interface ChangeContents {
  paths: Map<string, string[]>;
  /** Equal for equal patches. Only the changes that `selectPatchCandidates` returns have one. */
  patchIds: Map<string, string> | undefined;
}

/** A commit of `owner`, or its title if `commit` is null. */
export interface ContentEntry {
  owner: Change;
  commit: Commit | null;
}

export interface SubjectMatch extends ContentEntry {
  /** The fraction of the files of `owner` that the copy also changes. Null if the files of either are unknown. */
  coverage: number | null;
}

/** The least fraction of an original's files that a copy with other evidence must change. */
export const MIN_COVERAGE = 0.5;
/** A key with more entries identifies no change. The limit also keeps the total time linear. */
const MAX_ENTRY_COUNT = 64;
/** A subject that more default-branch changes have is routine work. */
const MAX_TRUNK_REPETITIONS = 3;

/** Keeps the file name and its directory, so that a path still matches after its module has moved. */
const getPathSuffix = (path: string): string => path.slice(path.lastIndexOf('/', path.lastIndexOf('/') - 1) + 1);

const getAuthorKey = ({ authoredAt, authorName }: Commit): string => `${authoredAt} ${authorName}`;

function getEntries<K, V>(index: Map<K, V[]>, key: K): V[] {
  const entries = index.get(key) ?? [];
  return entries.length > MAX_ENTRY_COUNT ? [] : entries;
}

/** Finds the changes on other branches that have the same commits, subjects or patch as a change. */
export class ContentIndex {
  private readonly byAuthor = new Map<string, (ContentEntry & { commit: Commit; subject: string })[]>();
  private readonly bySubject = new Map<string, ContentEntry[]>();
  private readonly byPatchId = new Map<string, ContentEntry[]>();
  private readonly pathSuffixes = new Map<Change, Set<string>>();
  private readonly graph: ChangeGraph;
  private readonly contents: ChangeContents;

  constructor(changes: Change[], graph: ChangeGraph, contents: ChangeContents) {
    this.graph = graph;
    this.contents = contents;
    for (const owner of changes) {
      for (const commit of graph.getCommits(owner)) {
        const entry = { owner, commit, subject: normalizeSubject(getCommitSubject(commit)) };
        this.byAuthor.getOrInsert(getAuthorKey(commit), []).push(entry);
        this.bySubject.getOrInsert(entry.subject, []).push(entry);
      }
      if ((graph.getCandidate(owner)?.commit.parents.length ?? 0) > 1)
        this.bySubject.getOrInsert(normalizeSubject(owner.title), []).push({ owner, commit: null });
      const patchId = contents.patchIds?.get(owner.id);
      if (patchId) this.byPatchId.getOrInsert(patchId, []).push({ owner, commit: null });
    }
  }

  /** Returns the commit that `commit` of `copy` was picked or rebased from. Both preserve the author and author date. */
  findSourceCommit(commit: Commit, subject: string, copy: Change): OwnedHash | undefined {
    const { graph } = this;
    const entries = getEntries(this.byAuthor, getAuthorKey(commit)).filter(
      ({ owner }) => graph.isOnTrunk(owner) || graph.canBeOriginalOf(owner, copy),
    );
    // An import can give all commits the same date, so equal commit dates are no evidence of a copy.
    const copied = entries.filter((entry) => entry.commit.committedAt !== commit.committedAt);
    const equal = copied.filter((entry) => entry.subject === subject);
    const [onlyEntry, secondEntry] = copied.filter(({ owner }) => graph.isOnTrunk(owner));
    const isReworded = onlyEntry && !secondEntry && (this.getCoverage(onlyEntry.owner, copy) ?? 0) >= MIN_COVERAGE;
    const source = graph.selectOriginal(isReworded && equal.length === 0 ? [onlyEntry] : equal, copy);
    return source && { owner: source.owner, hash: source.commit.hash };
  }

  /** Returns the likeliest original of `copy` that has the normalized `subject` as its title or in a commit. */
  findBySubject(subject: string, copy: Change): SubjectMatch | undefined {
    const { graph } = this;
    const entries = getEntries(this.bySubject, subject).filter(({ owner }) => owner !== copy);
    if (entries.length === 0 || isGenericSubject(subject)) return undefined;
    const trunkOwners = new Set(entries.flatMap(({ owner }) => (graph.isOnTrunk(owner) ? owner : [])));
    if (trunkOwners.size > MAX_TRUNK_REPETITIONS) return undefined;
    const matches = entries
      .filter(({ owner }) => graph.canBeOriginalOf(owner, copy))
      .map((entry) => ({ ...entry, coverage: this.getCoverage(entry.owner, copy) }))
      // A title stands for the whole change, so it precedes an equal commit subject.
      .sort((a, b) => Number(a.commit !== null) - Number(b.commit !== null));
    const covered = matches.filter(({ coverage }) => (coverage ?? 0) >= MIN_COVERAGE);
    const onTrunk = matches.filter(({ owner }) => trunkOwners.has(owner));
    const coveredOnTrunk = covered.filter(({ owner }) => trunkOwners.has(owner));
    return graph.selectOriginal([coveredOnTrunk, onTrunk, covered].find(({ length }) => length > 0) ?? matches, copy);
  }

  findByPatch(copy: Change): Change | undefined {
    const entries = getEntries(this.byPatchId, this.contents.patchIds?.get(copy.id) ?? '');
    const candidates = entries.filter(({ owner }) => this.graph.canBeOriginalOf(owner, copy));
    return this.graph.selectOriginal(candidates, copy)?.owner;
  }

  /** Returns the fraction of the files of `original` that `copy` also changes, or null if either has no known file. */
  getCoverage(original: Change, copy: Change): number | null {
    const [originalPaths, copyPaths] = [this.getPathSuffixes(original), this.getPathSuffixes(copy)];
    if (originalPaths.size === 0 || copyPaths.size === 0) return null;
    return originalPaths.intersection(copyPaths).size / originalPaths.size;
  }

  private getPathSuffixes(change: Change): Set<string> {
    const paths = this.contents.paths.get(change.id);
    return this.pathSuffixes.getOrInsertComputed(change, () => new Set(paths?.map(getPathSuffix)));
  }
}
