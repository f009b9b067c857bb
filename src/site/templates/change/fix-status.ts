import type { HistoryIndex, LinkedChange, OrderedRelease } from '../../../history/history-index.ts';
import { findSmallestUpgrade } from '../../../history/releases/first-releases.ts';
import { findBranchLine } from '../../../history/releases/release-queries.ts';
import { formatChangeLabel } from '../../../model/format.ts';
import type { SiteUrls } from '../../urls.ts';
import { joinMarkup, renderLink, markup, type Content, type Markup } from '../markup.ts';
import type { FixData } from './am-i-fixed.ts';

interface FixSite {
  index: HistoryIndex<LinkedChange, OrderedRelease>;
  urls: Pick<SiteUrls, 'compare' | 'change'>;
}

function renderAdvice({ index, urls }: FixSite, { tag, series, line }: OrderedRelease, data: FixData): Content {
  const branch = data.pendingBranches.find((name) => findBranchLine(index, series, name)?.name === line);
  const target = findSmallestUpgrade(index, tag, data.fixes);
  return [
    branch !== undefined && `It is merged on ${branch} for the next patch release. `,
    target
      ? markup`The smallest upgrade that ${branch === undefined ? 'does' : 'has it today'} is ${renderLink(urls.compare(tag, target.tag), target.tag)}${target.prerelease && ', a prerelease'}.`
      : branch === undefined && 'No later release does either.',
  ];
}

/** Renders the answer to "Am I fixed?" for `release`. */
export function renderFixStatus(site: FixSite, release: OrderedRelease, data: FixData): Markup {
  const { index } = site;
  const { tag, series } = release;
  const includedCount = data.fixes.filter((fix) => index.has(tag, fix)).length;
  const isWithdrawn = data.withdrawnFrom.some((latestTag) => index.release(latestTag)?.series === series);
  if (includedCount === data.fixes.length)
    return markup`<p class="callout success"><b>Yes.</b> ${tag} has it.${isWithdrawn && ' It was later reverted on purpose.'}</p>`;
  const lookAlikeLinks = data.possibleEquivalents
    .filter((other) => index.has(tag, other))
    .map((other) => renderLink(site.urls.change(other), formatChangeLabel(other)));
  if (lookAlikeLinks.length > 0 && !isWithdrawn)
    return markup`<p class="callout warning"><b>Possibly,</b> see ${joinMarkup(lookAlikeLinks, ', ')}: ${tag} has a similar change, which could not be linked for sure.</p>`;
  const status =
    includedCount > 0
      ? markup`<b>Partly.</b> ${tag} has ${includedCount} of the ${data.fixes.length} changes that it picks.`
      : markup`<b>No.</b> ${tag} does not have it.`;
  const advice = isWithdrawn
    ? 'It was reverted on purpose, so do not upgrade for it.'
    : renderAdvice(site, release, data);
  return markup`<p class="callout warning">${status} ${advice}</p>`;
}
