import { getReleaseDependencyChanges } from '../../history/dependencies/diff-dependencies.ts';
import { groupEntries } from '../../history/notes/entries/group-entries.ts';
import type { NoteEntry } from '../../history/notes/entries/release-entries.ts';
import { sanitizeMarkdown } from '../../markdown/sanitize-markdown.ts';
import type { Change } from '../../model/change.ts';
import type { DependencyChange } from '../../model/dependency.ts';
import { getForgeCompareUrl } from '../../model/forge-urls.ts';
import type { Forge } from '../../model/project.ts';
import type { Release } from '../../model/release.ts';
import { SKIP_END, SKIP_START } from '../../parsers/changelog/blocks.ts';
import { formatCode, formatDependencies } from './dependencies-markdown.ts';
import type { ExportContext } from './export-context.ts';
import { formatKnownIssue, toIssueVariables, type IssueVariables } from './known-issues-markdown.ts';
import { formatList, textToMarkdown } from './markdown-entry.ts';
import { countInferredKinds, type ListedEntry } from './markdown-layout.ts';
import { joinBlocks } from './markdown-list.ts';
import { createNoteVariables, type NoteVariables } from './note-variables.ts';

interface NoteGroup {
  id: string;
  name: string;
  notes: NoteVariables[];
}

export interface NoteLists {
  notes: NoteVariables[];
  security: NoteVariables[];
  urgent: NoteVariables[];
  kinds: NoteGroup[];
  /** `security` and `urgent`, where not empty, then `kinds`. */
  groups: NoteGroup[];
  inferredKindCount: number;
}

/** A release as a template sees it. Every string is sanitized Markdown, and an absent one is null. */
export interface ReleaseVariables extends NoteLists {
  title: string;
  tag: string | null;
  version: string | null;
  prerelease: boolean;
  date: string | null;
  since: string | null;
  compareUrl: string | null;
  introduction: string | null;
  highlights: string | null;
  knownIssues: IssueVariables[];
  knownIssuesMarkdown: string | null;
  dependencies: DependencyChange[];
  dependenciesMarkdown: string | null;
}

/** The announced notes of a release or of a group of untagged changes. */
export interface ReleaseContent {
  entries: NoteEntry[];
  introduction: string;
}

const sanitize = (markdown: string | undefined, forge: Forge | null): string | null =>
  sanitizeMarkdown(markdown ?? '', { dialect: 'markdown', forge }) || null;

export function getNoteLists(
  { layout, history: { project } }: ExportContext,
  entries: ListedEntry<Change>[],
): NoteLists {
  const toVariables = (group: ListedEntry<Change>[]): NoteVariables[] =>
    group.map((entry) => createNoteVariables(entry, layout, project));
  const grouped = groupEntries(entries, project.kinds);
  const [security, urgent] = [toVariables(grouped.security), toVariables(grouped.urgent)];
  const kinds = grouped.byKind.map(({ kind, entries: group }) => ({
    id: kind.id,
    name: textToMarkdown(kind.name),
    notes: toVariables(group),
  }));
  const groups = [
    { id: 'security', name: 'Security', notes: security },
    { id: 'urgent', name: 'Urgent Upgrade Notes', notes: urgent },
    ...kinds,
  ].filter(({ notes }) => notes.length > 0);
  return {
    notes: groups.flatMap(({ notes }) => notes),
    security,
    urgent,
    kinds,
    groups,
    inferredKindCount: countInferredKinds(grouped),
  };
}

export const toDependencyVariables = (changes: DependencyChange[]): DependencyChange[] =>
  changes.map(({ name, from, to, ...flags }) => ({
    ...flags,
    name: formatCode(name),
    from: from && formatCode(from),
    to: to && formatCode(to),
  }));

/** `release` is a title if the changes have no tag. */
export function getReleaseVariables(
  context: ExportContext,
  release: Release | string,
  { entries, introduction }: ReleaseContent,
): ReleaseVariables {
  const { history, isForChangelog } = context;
  const { forge } = history.project;
  const tagged = typeof release === 'string' ? null : release;
  const markSkipped = (markdown: string | null): string | null =>
    markdown ? joinBlocks(isForChangelog ? [SKIP_START, markdown, SKIP_END] : [markdown]) : null;
  const formatRemark = ({ shippedIn }: NoteEntry): string =>
    shippedIn.length > 0 ? `already in ${formatList(shippedIn.map(({ tag }) => tag))}` : '';

  const handWritten = tagged && context.getHandWritten(tagged.tag);
  const knownIssues = handWritten?.knownIssues ?? [];
  const dependencies = tagged ? getReleaseDependencyChanges(history, tagged) : [];
  const title = textToMarkdown(typeof release === 'string' ? release : release.tag);
  return {
    ...getNoteLists(
      context,
      entries.map((entry) => ({ ...entry, remark: formatRemark(entry) })),
    ),
    title,
    tag: tagged && title,
    version: tagged && textToMarkdown(tagged.tag.slice(tagged.series.length).replace(/^v/i, '')),
    prerelease: tagged?.prerelease ?? false,
    date: tagged?.date?.slice(0, 10) ?? null,
    since: tagged?.since ? textToMarkdown(tagged.since) : null,
    compareUrl: tagged?.since && forge ? getForgeCompareUrl(forge, tagged.since, tagged.tag) : null,
    introduction: sanitize(introduction, forge),
    highlights: markSkipped(sanitize(handWritten?.highlights, forge)),
    knownIssues: knownIssues.map((issue) => toIssueVariables(issue, forge)),
    knownIssuesMarkdown: markSkipped(joinBlocks(knownIssues.map((issue) => formatKnownIssue(issue, forge)))),
    dependencies: toDependencyVariables(dependencies),
    dependenciesMarkdown: markSkipped(formatDependencies(dependencies)),
  };
}
