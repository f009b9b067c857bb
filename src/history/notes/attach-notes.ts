import type { Project } from '../../model/project.ts';
import type { Reporter } from '../../model/reporter.ts';
import type { ChangelogSection } from '../../parsers/changelog/types.ts';
import type { NoteFiles } from '../../sources/notes/note-files.ts';
import type { OsvRecord } from '../../sources/osv.ts';
import type { SourceRecord } from '../../sources/source-record.ts';
import { createCommitLookup } from '../graph/commit-lookup.ts';
import type { GitChange } from '../graph/find-changes.ts';
import type { GitHistory } from '../graph/git-history.ts';
import type { Reachability } from '../graph/reachability.ts';
import type { LocatedPackage } from '../packages/find-packages.ts';
import { applyFragments, groupFragmentEntries } from '../records/apply-fragments.ts';
import { clearDocumentFlags } from '../records/clear-document-flags.ts';
import type { Draft } from '../records/draft.ts';
import type { Release } from '../../model/release.ts';
import { linkOsvRecords } from './advisories/link-osv.ts';
import { markVendoredAdvisories } from './advisories/mark-vendored.ts';
import type { StatedAdvisory } from './advisories/stated-advisory.ts';
import { applySections } from './sections/apply-sections.ts';
import { linkSections, type LinkedSection, type SourceSection } from './sections/link-sections.ts';
import { matchSections } from './sections/match-sections.ts';
import { createTextFilter, isWithheldNote, withholdSections } from './sections/withhold-sections.ts';
import { flagWithheldPrs, withholdNotes } from './withhold-notes.ts';

/** The sources of notes other than the records of changes. */
export interface NoteSources extends NoteFiles {
  /** The bodies of GitHub releases, by tag. */
  releaseBodies: Map<string, ChangelogSection>;
  osvRecords: OsvRecord[];
}

export interface NoteContext {
  identity: Pick<Project, 'name' | 'forge'>;
  /** By change id, oldest first. Backports and reverts must be linked. */
  drafts: Map<string, Draft>;
  git: GitHistory | null;
  reachability: Reachability;
  packages: LocatedPackage[];
  paths: Map<string, string[]>;
  unmatchedMaps: SourceRecord[];
}

function addReleaseBodies(
  matches: Map<Release | null, SourceSection[]>,
  releases: Release[],
  bodies: NoteSources['releaseBodies'],
): void {
  for (const release of releases) {
    const body = bodies.get(release.tag);
    const hasContent = matches
      .get(release)
      ?.some(({ entries, introduction, pointsElsewhere }) => entries.length > 0 || (introduction && !pointsElsewhere));
    if (body && !hasContent) matches.set(release, [body]);
  }
}

/**
 * Applies fragments, sections and OSV records to the drafts, and removes withheld notes from all of them. Sections are
 * linked before that, because a link may depend on the wording that is withheld.
 */
export function attachNotes(
  sources: NoteSources,
  { identity, drafts, git, reachability, packages, paths, unmatchedMaps }: NoteContext,
  reporter: Reporter,
): { sections: LinkedSection[]; osvAdvisories: StatedAdvisory[] } {
  const { releases } = reachability;
  clearDocumentFlags(drafts.values(), paths);
  const fragmentEntries = groupFragmentEntries(sources.fragments, drafts, paths);
  applyFragments(fragmentEntries, drafts, reporter);

  const matches = matchSections(sources.sections, { releases, packages }, reporter);
  addReleaseBodies(matches, releases, sources.releaseBodies);
  const findChangeId = createCommitLookup(git?.changeIdsByCommit ?? new Map<string, string>());
  const changes = new Map(drafts.entries().map(([id, { change }]) => [id, change]));
  const gitChanges = git?.changes ?? new Map<string, GitChange>();
  const evidence = { changes, gitChanges, fragmentEntries, addedTexts: sources.addedTexts, reachability };
  const sections = linkSections(
    matches,
    { ...evidence, findByCommit: (hash) => changes.get(findChangeId(hash) ?? '') },
    reporter,
  );
  markVendoredAdvisories(sections, paths);

  const withholding = { gitChanges, maps: unmatchedMaps };
  const withheldPrs = flagWithheldPrs([...drafts.values()], withholding);
  const withheldNotes = sections.flatMap(({ notes }) =>
    notes.filter((note) => isWithheldNote(note, drafts, withheldPrs)),
  );
  const withheldTexts = withholdNotes([...drafts.values()], { ...withholding, withheldNotes }, reporter);
  const filterText = createTextFilter(withheldTexts);
  withholdSections(sections, new Set(withheldNotes), withheldTexts, filterText);

  applySections(sections, drafts);
  const osvContext = { ...identity, packages, releases, drafts, findChangeId, filterText };
  return { sections, osvAdvisories: linkOsvRecords(sources.osvRecords, osvContext, reporter) };
}
