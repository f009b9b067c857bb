import { parseBackportTitle } from '../../parsers/message/references/backport-title.ts';
import { parseUnquotedRevertTitle } from '../../parsers/message/references/reverts.ts';
import { hasTargets } from '../../parsers/message/references/statements.ts';
import { findListedCommits } from '../../parsers/message/listed-commits.ts';
import type { Change } from '../../model/change.ts';
import type { Commit } from '../../sources/git/read-commits.ts';
import { getCommitSubject } from '../graph/commit-graph.ts';
import type { Draft } from '../records/draft.ts';
import type { ChangeGraph } from './change-graph.ts';
import { ContentIndex, MIN_COVERAGE, type ChangeContents } from './content-index.ts';
import { PartialPickIndex } from './partial-pick-index.ts';
import { groupHashesByOwner, parseCommitReferences, type OwnedHash, type ReferenceIndex } from './reference-index.ts';
import { isGenericSubject, normalizeSubject, stripPrNumbers } from './subjects.ts';

export interface BackportMatch {
  /** The changes that it copies in full. They may be backports themselves. */
  originals: Change[];
  /** The changes that it resembles or copies in part. */
  possibleOriginals: Change[];
  /** It also has a commit that belongs to none of its originals. */
  hasOwnCommits: boolean;
}

/** What one change is known to share with others. */
interface Evidence {
  /** Changes that it names by number, or by title after a backport marker. */
  named: Change[];
  /** Changes with an equal patch, or an equal title over the same files. */
  equal: Change[];
  similar: Change[];
  /** Commits that it names or copies. */
  sources: OwnedHash[];
  /** The number of its commits, other than routine ones, that have no source. */
  unmatchedCount: number;
}

/** Equal subjects that are merged further apart than this are only possibly one change. */
const MAX_DAY_DISTANCE = 365;

/** False for a squash on the default branch, where "Fix (#12) (#34)" is a follow-up to #12, not a backport. */
export function hasReliablePickNumbers(change: Change, graph: ChangeGraph): boolean {
  const candidate = graph.getCandidate(change);
  return !(candidate?.onTrunk && candidate.header && candidate.header.style !== 'merge');
}

const isTitledAfter = ({ title }: Change, original: Change): boolean =>
  title.includes(`#${original.id}`) || normalizeSubject(title) === normalizeSubject(original.title);

/** Adds what the commits, subjects and patch of a change on a release branch show to `evidence`. */
function addContentEvidence(
  evidence: Evidence,
  { change, picks, reverts }: Draft,
  { graph, references, index }: { graph: ChangeGraph; references: ReferenceIndex; index: ContentIndex },
): void {
  // A revert that resembles one on another branch still reverts its own target.
  const isRevert = hasTargets(reverts);

  function matchSubject(subject: string, isMarked: boolean): boolean {
    const match = isRevert && !isMarked ? undefined : index.findBySubject(subject, change);
    if (!match) return false;
    const { owner, commit, coverage } = match;
    const isNear = graph.getDayDistance(owner, change) <= MAX_DAY_DISTANCE;
    // A backport marker states that there is an original, so its files may have been renamed.
    const isCertain = isMarked ? isNear || coverage !== 0 : isNear && (coverage ?? 0) >= MIN_COVERAGE;
    // A pull request with the marked title of another claims all of it, however it rearranged the commits.
    const claimsTitle = isMarked && graph.getCandidate(change)?.header && normalizeSubject(owner.title) === subject;
    if (isCertain && claimsTitle) evidence.named.push(owner);
    else if (isCertain && commit) evidence.sources.push({ owner, hash: commit.hash });
    else if (isCertain) evidence.equal.push(owner);
    else if (isNear ? coverage !== 0 : (coverage ?? 0) >= MIN_COVERAGE) evidence.similar.push(owner);
    return isCertain;
  }

  const isPrimaryCommit = (commit: Commit): boolean => commit === graph.getCandidate(change)?.commit;

  function findSources(commit: Commit, subject: string): OwnedHash[] {
    const named = references.findByHashes(
      (isPrimaryCommit(commit) ? picks : parseCommitReferences(commit)?.picks)?.commits ?? [],
    );
    const source = named.length > 0 ? undefined : index.findSourceCommit(commit, subject, change);
    return source ? [source] : named;
  }

  const markedTitles = picks.titles.map(normalizeSubject);
  const subjects = new Set<string>();
  for (const commit of graph.getCommits(change)) {
    const subject = normalizeSubject(getCommitSubject(commit));
    const sources = findSources(commit, subject);
    evidence.sources.push(...sources);
    if (sources.length === 0 || isPrimaryCommit(commit) || !markedTitles.includes(subject)) subjects.add(subject);
    if (sources.length > 0 || matchSubject(subject, markedTitles.includes(subject))) continue;
    if (!isGenericSubject(subject)) evidence.unmatchedCount++;
  }

  const listed = findListedCommits(graph.getCandidate(change)?.commit.message ?? '');
  for (const subject of [change.title, ...listed.map(({ subject }) => subject)].map(normalizeSubject))
    if (!subjects.has(subject)) matchSubject(subject, markedTitles.includes(subject));
  const samePatch = isRevert ? undefined : index.findByPatch(change);
  if (samePatch) evidence.equal.push(samePatch);
}

/** Combines all evidence of copying. The result has only the changes that have some. */
export function matchBackports(
  drafts: Draft[],
  { graph, references, contents }: { graph: ChangeGraph; references: ReferenceIndex; contents: ChangeContents },
): Map<Change, BackportMatch> {
  const changes = drafts.map(({ change }) => change);
  const getRepeatedPrs = ({ id }: Change): number[] => graph.gitChanges.get(id)?.repeatedPrs ?? [];
  // Trailers state the original of every commit, so there is nothing left to find.
  const hasTrailers = (change: Change): boolean =>
    graph.getCandidate(change)?.header?.style === 'trailer' && getRepeatedPrs(change).length > 0;
  let index: ContentIndex | undefined;

  const partialPicks = new PartialPickIndex(graph);
  const evidenceByChange = new Map<Change, Evidence>();
  for (const draft of drafts) {
    const { change, picks } = draft;
    const isOnReleaseBranch = graph.isOnReleaseBranch(change);
    if (!isOnReleaseBranch && !hasTargets(picks)) continue;
    const prs = [...(hasReliablePickNumbers(change, graph) ? picks.prs : []), ...getRepeatedPrs(change)];
    const [named, sources] = [references.findByPrNumbers(prs), references.findByHashes(picks.commits)];
    const evidence: Evidence = { named, equal: [], similar: [], sources, unmatchedCount: 0 };
    if (isOnReleaseBranch && !hasTrailers(change)) {
      index ??= new ContentIndex(
        changes.filter((other) => !hasTrailers(other)),
        graph,
        contents,
      );
      addContentEvidence(evidence, draft, { graph, references, index });
    }
    partialPicks.add(change, evidence.sources);
    evidenceByChange.set(change, evidence);
  }

  const matches = new Map<Change, BackportMatch>();
  for (const [change, { named, equal, similar, sources, unmatchedCount }] of evidenceByChange) {
    const sourceGroups = groupHashesByOwner(sources);
    const picked = new Set(
      sourceGroups.flatMap(([owner, hashes]) =>
        references.isFullyReferenced(owner, hashes) || partialPicks.isFullyPicked(owner, change) ? owner : [],
      ),
    );
    const partlyPicked = sourceGroups.flatMap(([owner]) => (picked.has(owner) ? [] : owner));
    // If every commit has a source, an equal title cannot supply the commits that are missing.
    const isIncomplete = (original: Change): boolean => unmatchedCount === 0 && partlyPicked.includes(original);
    // In `revert: Fix (#12)`, #12 is part of the reverted title, not an original.
    const revertedTitle = parseUnquotedRevertTitle(parseBackportTitle(change.title).text);
    // Content has no direction, so it never contradicts a change that names this one as its original.
    const isOwnCopy = (other: Change): boolean =>
      !named.includes(other) && evidenceByChange.get(other)?.named.includes(change) === true;
    const isEligible = (other: Change): boolean =>
      other !== change && !isOwnCopy(other) && stripPrNumbers(other.title) !== revertedTitle;
    const originals = new Set(
      [...named, ...picked, ...equal.filter((other) => !isIncomplete(other))].filter(isEligible),
    );
    const possibleOriginals = new Set([...partlyPicked, ...similar].filter(isEligible)).difference(originals);
    if (originals.size + possibleOriginals.size === 0) continue;
    matches.set(change, {
      originals: [...originals],
      possibleOriginals: [...possibleOriginals],
      // Other commits only adapt an original if the title is about it, or if some of its commits are unaccounted for.
      hasOwnCommits:
        unmatchedCount > 0 &&
        originals.isSubsetOf(picked) &&
        ![...originals].some((original) => isTitledAfter(change, original)),
    });
  }
  return matches;
}
