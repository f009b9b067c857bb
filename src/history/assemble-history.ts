import type { Config } from '../config/schema.ts';
import type { Change } from '../model/change.ts';
import type { HistoryWithBodies } from '../model/history.ts';
import { packageSchema, type Project } from '../model/project.ts';
import type { Reporter } from '../model/reporter.ts';
import type { SourceRecord } from '../sources/source-record.ts';
import type { Draft } from './records/draft.ts';
import { assignFacets } from './classification/assign-facets.ts';
import type { FacetInput, NoteFacets } from './classification/classification.ts';
import { getFallbackTitle, getTitleFromCommits } from './records/fallback-title.ts';
import { assignChangesToReleases } from './releases/assign-releases.ts';
import { assignSpans } from './releases/assign-spans.ts';
import { assignUnreleased } from './releases/assign-unreleased.ts';
import { assignOwners } from './packages/assign-owners.ts';
import { ChangeGraph } from './backports/change-graph.ts';
import type { ChangedLines } from './backports/version-bump.ts';
import type { GitHistory } from './graph/git-history.ts';
import { markHousekeeping } from './backports/housekeeping.ts';
import { linkChanges } from './backports/link-changes.ts';
import { inferReachabilityFromListings, type Reachability } from './graph/reachability.ts';
import { computePresence } from './backports/presence.ts';
import { removeDanglingLinks, dropOlderReleases, filterChanges } from './filter-changes.ts';
import { collectAccounts } from './known-accounts.ts';
import { HistoryIndex } from './history-index.ts';
import { collectAdvisories } from './notes/advisories/collect-advisories.ts';
import { getSectionAdvisories } from './notes/advisories/stated-advisory.ts';
import { attachNotes, type NoteSources } from './notes/attach-notes.ts';
import { publishSections, removeExcludedNotes } from './notes/sections/publish-sections.ts';
import { propagateNotes } from './notes/propagate-notes.ts';
import { assignAliases } from './packages/assign-aliases.ts';
import type { PackageFiles } from './packages/directory-index.ts';
import { findPackages } from './packages/find-packages.ts';
import { assignSince } from './releases/assign-since.ts';
import { compareText } from './releases/versions.ts';

/** By change id, for the few changes that messages and paths leave undecided. */
export interface Diffs {
  patchIds: Map<string, string>;
  changedLines: Map<string, ChangedLines>;
}

export interface HistoryInput {
  identity: Pick<Project, 'name' | 'forge'>;
  drafts: Draft[];
  /** Maps for pull requests that no source has. They can still withhold a note that another change repeats. */
  unmatchedMaps: SourceRecord[];
  git: GitHistory | null;
  diffs: Diffs | null;
  notes: NoteSources;
  files: Omit<FacetInput, 'mentionedSigs' | 'sigOrigins' | 'kindOrigins'> & PackageFiles;
}

/** Sorts by merge order. Drafts without a merge occurrence come last, sorted by date. */
function sortOldestFirst(drafts: Draft[], { occurrences }: Reachability): Draft[] {
  return drafts
    .map((draft) => ({ draft, order: occurrences.get(draft.change.id)?.[0]?.order ?? Number.MAX_SAFE_INTEGER }))
    .sort((a, b) => a.order - b.order || compareText(a.draft.change.date ?? '', b.draft.change.date ?? ''))
    .map(({ draft }) => draft);
}

function indexByChangeId<T>(drafts: Draft[], getValue: (draft: Draft) => T | undefined): Map<string, T> {
  const values = new Map<string, T>();
  for (const draft of drafts) {
    const value = getValue(draft);
    if (value !== undefined) values.set(draft.change.id, value);
  }
  return values;
}

/** Returns the entries of `changeIdsByCommit` that belong to `changes`. */
function selectCommits(changeIdsByCommit: Map<string, string> | undefined, changes: Change[]): Map<string, string> {
  const ids = new Set(changes.map(({ id }) => id));
  return new Map(changeIdsByCommit?.entries().filter(([, id]) => ids.has(id)));
}

/** Links the drafts, assigns them to releases, and assigns their SIGs and kinds. */
export function assembleHistory(
  { identity, git, files, diffs, unmatchedMaps, ...input }: HistoryInput,
  config: Config,
  reporter: Reporter,
): HistoryWithBodies {
  const reachability = git?.reachability ?? inferReachabilityFromListings(input.drafts);
  const drafts = sortOldestFirst(input.drafts, reachability);
  const allChanges = drafts.map(({ change }) => change);
  const graph = new ChangeGraph(git?.changes, reachability);
  const links = linkChanges(drafts, graph, { paths: files.paths, patchIds: diffs?.patchIds });
  for (const change of allChanges) change.title ||= getTitleFromCommits(git?.changes.get(change.id)?.candidate);
  const locatedPackages = findPackages(reachability.releases, identity.name, files, config);
  assignAliases(reachability.releases, locatedPackages);
  const draftsById = indexByChangeId(drafts, (draft) => draft);
  // Copy no source text into a change after this call: it would bypass redaction.
  const { sections, osvAdvisories } = attachNotes(
    input.notes,
    { identity, drafts: draftsById, git, reachability, packages: locatedPackages, paths: files.paths, unmatchedMaps },
    reporter,
  );
  for (const change of allChanges) change.title ||= getFallbackTitle(change);
  markHousekeeping(allChanges, graph, { paths: files.paths, changedLines: diffs?.changedLines });
  const presence = computePresence(allChanges, reachability.occurrences, links);
  propagateNotes(
    allChanges,
    links,
    new Set(drafts.flatMap(({ change, noteSuppressed }) => (noteSuppressed ? change : []))),
  );

  const includedChanges = filterChanges(allChanges, files.paths, config, reporter);
  assignChangesToReleases(includedChanges, reachability);
  assignSince(reachability, locatedPackages);
  const packages = locatedPackages.map((located) => packageSchema.parse(located));
  const { changes, releases } = dropOlderReleases(
    config.oldestRelease,
    { changes: includedChanges, releases: reachability.releases },
    reporter,
  );
  if (changes.length < allChanges.length) removeDanglingLinks(changes);
  const getOwners = assignOwners(allChanges, locatedPackages, files.paths, reachability);
  assignSpans(changes, releases, reachability, { presence, links, getOwners });
  const branches = assignUnreleased(changes, reachability, getOwners);

  const visibleSections = removeExcludedNotes(sections, { releases, changes });
  const facetInput = {
    ...files,
    notes: [...visibleSections, ...changes].flatMap<NoteFacets>(({ notes }) => notes),
    mentionedSigs: indexByChangeId(drafts, (draft) => draft.mentionedSigs),
    sigOrigins: indexByChangeId(drafts, (draft) => draft.sigOrigin),
    kindOrigins: indexByChangeId(drafts, (draft) => draft.kindOrigin),
  };
  const facets = assignFacets(changes, facetInput, config);
  const unreleasedSection = publishSections(visibleSections, draftsById);
  const project = {
    ...identity,
    forge: identity.forge && { ...identity.forge, accounts: collectAccounts({ changes, releases }) },
    description: config.description ?? null,
    facet: config.facet,
    packages,
    branches,
    ...facets,
  };
  return {
    project,
    releases,
    changes,
    unreleasedSection,
    advisories: collectAdvisories(new HistoryIndex({ releases, changes }), [
      ...osvAdvisories,
      ...getSectionAdvisories(visibleSections, releases),
    ]),
    changeIdsByCommit: selectCommits(git?.changeIdsByCommit, changes),
    bodies: indexByChangeId(config.descriptions ? drafts : [], (draft) => draft.prose),
  };
}
