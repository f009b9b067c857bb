import { getDependencyChanges } from '../../history/dependencies/diff-dependencies.ts';
import type { Announcement } from '../../history/notes/announcement.ts';
import { getNoteEntries, groupByBranch } from '../../history/notes/entries/release-entries.ts';
import { getCoveredPrereleases } from '../../history/notes/section-notes.ts';
import type { TagRange } from '../../history/releases/tag-range.ts';
import { planUpgrade } from '../../history/upgrade/plan-upgrade.ts';
import { getUpgradeEntries } from '../../history/upgrade/upgrade-entries.ts';
import { collectUpgradeNotes } from '../../history/upgrade/upgrade-notes.ts';
import { matchUsages } from '../../history/upgrade/usage/match-usages.ts';
import type { DependencyChange } from '../../model/dependency.ts';
import type { Release } from '../../model/release.ts';
import type { ExportContext } from './export-context.ts';
import { formatKnownIssue } from './known-issues-markdown.ts';
import { textToMarkdown } from './markdown-entry.ts';
import { createNoteVariables, type NoteVariables } from './note-variables.ts';
import {
  getNoteLists,
  getReleaseVariables,
  toDependencyVariables,
  type NoteLists,
  type ReleaseContent,
  type ReleaseVariables,
} from './release-variables.ts';
import { formatUpgrade, formatUsageMatches } from './upgrade-markdown.ts';

interface UpgradeVariables extends NoteLists {
  from: string;
  to: string;
  /** The text that the upgrade view copies. */
  markdown: string;
  /** The section for `--uses`, which `markdown` includes. */
  affectsYouMarkdown: string | null;
  lost: NoteVariables[];
  dependencies: DependencyChange[];
}

/** docs/templates.md documents these. */
export interface TemplateVariables {
  project: { name: string; url: string | null };
  /** Newest first. Empty for an upgrade. */
  releases: ReleaseVariables[];
  /** The only element of `releases`, if one release was asked for. */
  release: ReleaseVariables | null;
  upgrade: UpgradeVariables | null;
}

const getContent = ({ index }: ExportContext, announcement: Announcement): ReleaseContent => ({
  entries: getNoteEntries(index, announcement),
  introduction: announcement.introduction,
});

function getIfNotEmpty(context: ExportContext, release: Release | string, content: ReleaseContent): ReleaseVariables[] {
  const variables = getReleaseVariables(context, release, content);
  return variables.notes.length > 0 || variables.introduction ? [variables] : [];
}

/** Lists `releases` newest first. A prerelease has only the notes that are in no final release. */
function listSeries(context: ExportContext, releases: Release[]): ReleaseVariables[] {
  const idsInFinalReleases = new Set(releases.flatMap(({ prerelease, changes }) => (prerelease ? [] : changes)));
  const covered = new Set(releases.flatMap((release) => getCoveredPrereleases(context.index, release)));
  return releases.toReversed().flatMap((release) => {
    const announcement = context.announce(release);
    if (!release.prerelease) return getReleaseVariables(context, release, getContent(context, announcement));
    const isCovered = covered.has(release);
    const notes = announcement.notes.filter(({ changes }) =>
      changes.length > 0 ? changes.some((id) => !idsInFinalReleases.has(id)) : !isCovered,
    );
    if (release.marker || (isCovered && notes.length === 0)) return [];
    return getIfNotEmpty(context, release, getContent(context, { ...announcement, notes }));
  });
}

function listChangelog(context: ExportContext): ReleaseVariables[] {
  const [defaultBranch = '', ...releaseBranches] = context.history.project.branches;
  const { entries, introduction } = getContent(context, context.announce('unreleased'));
  const entriesByBranch = groupByBranch(entries, defaultBranch);
  const releases = context.index.releases.filter(({ aliasOf }) => aliasOf === null);
  return [
    ...getIfNotEmpty(context, 'Unreleased', { entries: entriesByBranch.get(defaultBranch) ?? [], introduction }),
    ...releaseBranches.flatMap((branch) =>
      getIfNotEmpty(context, `Unreleased on ${branch}`, {
        entries: entriesByBranch.get(branch) ?? [],
        introduction: '',
      }),
    ),
    ...[...Map.groupBy(releases, ({ series }) => series).values()].flatMap((series) => listSeries(context, series)),
    ...getIfNotEmpty(context, 'Release unknown', getContent(context, context.announce('unplaced'))),
  ];
}

function getUpgradeVariables(context: ExportContext, from: string, to: string): UpgradeVariables {
  const { index, history, layout, announce, usages } = context;
  const upgrade = planUpgrade(index, from, to);
  const entries = getUpgradeEntries({ index, notes: collectUpgradeNotes(index, announce) }, upgrade);
  const dependencies = getDependencyChanges(history, from, to);
  const usageMatches = usages && matchUsages(entries, usages, (entry) => layout.formatBody(entry));
  const markdown = formatUpgrade({
    index,
    upgrade,
    layout,
    entries,
    fromNotes: index.releases.flatMap(({ tag, commit }) => (commit === null ? tag : [])),
    knownIssues: context.getHandWritten(to).knownIssues.map((issue) => formatKnownIssue(issue, layout.forge)),
    dependencyChanges: dependencies,
    usageMatches,
  });
  return {
    ...getNoteLists(context, entries.gained),
    from: textToMarkdown(from),
    to: textToMarkdown(to),
    markdown: markdown.trimEnd(),
    affectsYouMarkdown: usageMatches && formatUsageMatches(layout, usageMatches),
    lost: entries.lost.map((entry) => createNoteVariables(entry, layout, history.project)),
    dependencies: toDependencyVariables(dependencies),
  };
}

export function getTemplateVariables(context: ExportContext, { from, to }: TagRange): TemplateVariables {
  const { name, forge } = context.history.project;
  const project = { name: textToMarkdown(name), url: forge?.url ?? null };
  if (from !== undefined && to !== undefined)
    return { project, releases: [], release: null, upgrade: getUpgradeVariables(context, from, to) };
  const selected = context.index.release(to ?? null);
  if (!selected) return { project, releases: listChangelog(context), release: null, upgrade: null };
  const release = getReleaseVariables(context, selected, getContent(context, context.announce(selected)));
  return { project, releases: [release], release, upgrade: null };
}
