import { describeRoute, ROUTE_LEAD, type Notice, type Phrase } from '../../history/upgrade/describe-upgrade.ts';
import { renderLink, Markup, markup, type Content } from '../../site/templates/markup.ts';
import type { SiteUrls } from '../../site/urls.ts';
import type { Comparison } from './comparison.ts';

export const renderPhrase = (urls: SiteUrls, phrase: Phrase): Content =>
  phrase.map((part) => {
    if (typeof part === 'string') return part;
    const { label, target } = part;
    if (target.type === 'upgrade') return renderLink(urls.compare(target.from, target.to), label);
    if (target.type === 'release') return renderLink(urls.release(target.tag), label);
    return renderLink(target.type === 'change' ? urls.change(target.change) : `#${target.id}`, label);
  });

export const renderNotice = (urls: SiteUrls, notice: Notice | null): Content =>
  notice &&
  markup`<p class="callout${notice.isWarning && ' warning'}" id="${notice.id}"><b>${renderPhrase(urls, notice.lead)}</b> ${renderPhrase(urls, notice.details)}</p>`;

export function renderTargetKnownIssues({ knownIssues, upgrade: { to }, direction }: Comparison): Content {
  const issues = knownIssues.filter(({ tags }) => tags.includes(to)).map(({ html }) => new Markup(html));
  if (issues.length === 0 || direction === 'same') return null;
  return markup`<section id="known-issues"><h2>Known issues in ${to}</h2>${issues}</section>`;
}

/** Renders each hop of a multi-version upgrade, with its urgent notes and the fixes that it loses. */
export function renderUpgradePath(comparison: Comparison): Content {
  const { urls, renderEntry, getChangeEntries } = comparison;
  const items = describeRoute(comparison).map(({ from, to, summary, lists }) => {
    const folds = lists.map(
      ({ label, changes }) =>
        markup`<details><summary>${label}</summary><ul class="entries">${getChangeEntries(changes).map((entry) => renderEntry(entry))}</ul></details>`,
    );
    return markup`<li><a href="${urls.compare(from, to)}">${from} to <b>${to}</b></a> <small>${summary}</small>${folds}</li>`;
  });
  if (items.length === 0) return null;
  return markup`
    <section id="hops" data-unfiltered>
      <h2>The way there</h2>
      <p class="lead">${ROUTE_LEAD}</p>
      <ol class="hops">${items}</ol>
    </section>`;
}
