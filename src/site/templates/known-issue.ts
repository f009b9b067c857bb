import { formatMissingFix, type ReportedIssue } from '../../history/releases/known-issues.ts';
import type { SiteHistory } from '../site.ts';
import { renderInlineCode } from './inline-code.ts';
import { markup, renderLink, type Markup } from './markup.ts';

export function renderKnownIssue(
  { urls }: SiteHistory,
  { title, description, fixedIn, plannedFor }: ReportedIssue,
): Markup {
  const fix = fixedIn && markup`Fixed in ${renderLink(urls.release(fixedIn), fixedIn)}.`;
  return markup`
    <div class="callout warning">
      <b>${renderInlineCode(title)}</b>
      <p>${description && [renderInlineCode(description), ' ']}${fix ?? formatMissingFix(plannedFor)}</p>
    </div>`;
}
