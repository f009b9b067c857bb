import type { HistoryIndex } from '../../history/history-index.ts';
import { getAnnouncement, type Announcement, type AnnouncementTarget } from '../../history/notes/announcement.ts';
import type { ReportedIssue } from '../../history/releases/known-issues.ts';
import type { UsageIndex } from '../../history/upgrade/usage/extract-usages.ts';
import type { Change } from '../../model/change.ts';
import type { History } from '../../model/history.ts';
import { createLayout } from './create-layout.ts';
import type { MarkdownLayout } from './markdown-layout.ts';

/** What the project's own MDX files say about a release. */
export interface HandWrittenText {
  /** Markdown that is not sanitized yet, or an empty string. */
  highlights: string;
  knownIssues: ReportedIssue[];
}

export interface ExportContextOptions {
  getHandWritten?: (tag: string) => HandWrittenText;
  /** The text goes into a changelog, so mark what must not be read back as notes. */
  isForChangelog?: boolean;
  /** The names found by `--uses`. */
  usages?: UsageIndex | null;
}

type ExportedHistory = Pick<History, 'project' | 'unreleasedSection' | 'dependencies'>;

export interface ExportContext extends Required<ExportContextOptions> {
  index: HistoryIndex;
  history: ExportedHistory;
  layout: MarkdownLayout<Change>;
  announce: (target: AnnouncementTarget) => Announcement;
}

export const createExportContext = (
  index: HistoryIndex,
  history: ExportedHistory,
  {
    getHandWritten = () => ({ highlights: '', knownIssues: [] }),
    isForChangelog = false,
    usages = null,
  }: ExportContextOptions,
): ExportContext => ({
  index,
  history,
  layout: createLayout(history.project),
  announce: (target) => getAnnouncement(index, history, target),
  getHandWritten,
  isForChangelog,
  usages,
});
