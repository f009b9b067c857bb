import type { ElementContent } from 'hast';
import { readHistoryFile } from '../exporters/history-file.ts';
import { HistoryIndex } from '../history/history-index.ts';
import { compileMarkdown, serializeHast } from '../markdown/compile-markdown.ts';
import type { SiteLinks } from '../markdown/transform-hast.ts';
import type { History } from '../model/history.ts';
import type { HandWrittenContent, ResolvedKnownIssue } from './hand-written.ts';
import type { SiteSettings } from './settings.ts';
import { createSiteUrls, type SiteUrls } from './urls.ts';

/** The part of a site that depends only on the history and the base path. */
export interface SiteHistory extends Pick<History, 'project' | 'advisories' | 'unreleasedSection' | 'dependencies'> {
  index: HistoryIndex;
  urls: SiteUrls;
  links: SiteLinks;
  /** Compiles untrusted Markdown, with `#123` linked to the change's page. */
  compileText: (markdown: string) => ElementContent[];
  /** Compiles untrusted Markdown to safe HTML, once for each text. */
  getNoteHtml: (text: string) => string;
}

/** The data behind every page. Routes pass it to components as the `site` prop. */
export interface Site extends SiteHistory {
  settings: SiteSettings;
  handWritten: HandWrittenContent;
  knownIssues: ResolvedKnownIssue[];
}

export function createSiteHistory(history: History, base: string): SiteHistory {
  const { project, advisories, unreleasedSection } = history;
  const index = new HistoryIndex(history);
  const urls = createSiteUrls(base, history);
  const links: SiteLinks = {
    changeUrl: (pr) => (index.change(String(pr)) ? urls.change({ id: String(pr), pr }) : null),
  };
  const compileText = (markdown: string): ElementContent[] => compileMarkdown(markdown, project.forge, links);
  const htmlByText = new Map<string, string>();
  const compileNote = (text: string): string => serializeHast(compileText(text));
  return {
    project,
    advisories,
    unreleasedSection,
    dependencies: history.dependencies,
    index,
    urls,
    links,
    compileText,
    getNoteHtml: (text) => htmlByText.getOrInsertComputed(text, compileNote),
  };
}

let cached: { key: string; history: Promise<SiteHistory> } | undefined;

/** Reads the history file that the build script wrote, once for each revision. */
export function loadSiteHistory({ historyFile, base, revision }: SiteSettings): Promise<SiteHistory> {
  const key = JSON.stringify([historyFile, base, revision]);
  if (cached?.key !== key) {
    cached = { key, history: readHistoryFile(historyFile).then((history) => createSiteHistory(history, base)) };
  }
  return cached.history;
}
