import { sanitizeMarkdown } from '../../markdown/sanitize-markdown.ts';
import type { Change, Cve } from '../../model/change.ts';
import type { Forge, Project } from '../../model/project.ts';
import { textToMarkdown } from './markdown-entry.ts';
import { MarkdownLayout } from './markdown-layout.ts';
import { joinBlocks } from './markdown-list.ts';

/** Sanitizes `note` for use as the content of a list item. */
export function noteToMarkdown(note: string, forge: Forge | null): string {
  const sanitized = sanitizeMarkdown(note, { dialect: 'markdown', forge });
  const isSingleListItem = sanitized.startsWith('- ') && !/\n[^ \n]/.test(sanitized);
  return isSingleListItem ? sanitized.slice(2).replaceAll('\n  ', '\n') : sanitized;
}

export const formatCves = (cves: Cve[], forge: Forge | null): string =>
  joinBlocks(cves.map((cve) => formatCve(cve, forge)));

/** Formats the CVE details supplied by a map. Returns '' if there is neither `title` nor `description`. */
function formatCve({ id, title, description, rating, score }: Cve, forge: Forge | null): string {
  if (!title && !description) return '';
  const severity = [rating, score].filter((part) => part !== undefined).join(', ');
  const heading = `${id}${title ? `: ${title}` : ''}${severity && ` (${severity})`}`;
  return joinBlocks([
    textToMarkdown(heading, forge),
    sanitizeMarkdown(description ?? '', { dialect: 'markdown', forge }),
  ]);
}

/** Creates the layout for a complete history. Each distinct note is sanitized once. */
export function createLayout(project: Project): MarkdownLayout<Change> {
  const markdownByText = new Map<string, string>();
  return new MarkdownLayout<Change>({
    project,
    formatNote: (text) => markdownByText.getOrInsertComputed(text, () => noteToMarkdown(text, project.forge)),
    getDetails: ({ cves }) => formatCves(cves, project.forge),
  });
}
