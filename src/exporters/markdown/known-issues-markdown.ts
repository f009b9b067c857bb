import { formatMissingFix, type ReportedIssue } from '../../history/releases/known-issues.ts';
import { sanitizeMarkdown } from '../../markdown/sanitize-markdown.ts';
import type { Forge } from '../../model/project.ts';
import { joinLines } from './note-variables.ts';

export type IssueVariables = Record<'title' | 'description' | 'fixedIn' | 'plannedFor', string | null>;

export function toIssueVariables(issue: ReportedIssue, forge: Forge | null): IssueVariables {
  const toLine = (text = ''): string | null =>
    joinLines(sanitizeMarkdown(text, { dialect: 'markdown', forge })) || null;
  return {
    title: toLine(issue.title),
    description: toLine(issue.description),
    fixedIn: toLine(issue.fixedIn),
    plannedFor: toLine(issue.plannedFor),
  };
}

/** Formats `issue` as a list item. */
export function formatKnownIssue(issue: ReportedIssue, forge: Forge | null): string {
  const { title, description, fixedIn, plannedFor } = toIssueVariables(issue, forge);
  const status = fixedIn ? `Fixed in ${fixedIn}.` : formatMissingFix(plannedFor);
  return `- ${title}\n\n  ${[description, status].filter(Boolean).join(' ')}`;
}
