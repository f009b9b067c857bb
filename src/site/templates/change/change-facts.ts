import { normalizeHttpUrl } from '../../../markdown/http-url.ts';
import type { Change } from '../../../model/change.ts';
import { getForgeCommitUrl, getForgePrUrl } from '../../../model/forge-urls.ts';
import { memoizePerSite } from '../../memoize-per-site.ts';
import type { SiteHistory } from '../../site.ts';
import { joinMarkup, renderLink, markup, toHtml, type Content, type Markup } from '../markup.ts';
import {
  renderChangeLink,
  renderChangeLinks,
  renderIssueLink,
  renderPrLink,
  renderTextWithReferences,
} from '../references.ts';
import { capitalize } from '../../../model/format.ts';

const getFacetLabels = memoizePerSite(({ project, urls }) => ({
  sigs: new Map(project.sigs.map(({ id, name }) => [id, renderLink(urls.sig(id), name)])),
  kinds: new Map(project.kinds.map(({ id, name }) => [id, name])),
}));

const renderList = (items: Content[]): Markup => joinMarkup(items, ', ');

const renderFact = (name: string, value: Content): Content =>
  toHtml(value) !== '' && markup`<dt>${name}</dt><dd>${value}</dd>`;

function renderClassificationReason(site: SiteHistory, source: Change['sigSource'], reason: string | null): Content {
  if (source === null || source === 'stated') return null;
  const label = source === 'inferred' ? 'Inferred' : 'By code ownership';
  return markup`<small>${label}${reason && [': ', renderTextWithReferences(site, reason)]}</small>`;
}

function renderDocumentationLinks({ documentation: links }: Change): Markup {
  const items = links.map(({ url, description, type }) =>
    renderLink(normalizeHttpUrl(url), description || (type === 'KEP' ? 'KEP' : url.replace(/^https?:\/\//, ''))),
  );
  return joinMarkup(items, '<br>');
}

function renderBackport(site: SiteHistory, change: Change): Content {
  const reverts = change.reverted && renderChangeLinks(site, change.revertedBy);
  return [renderChangeLink(site, change), reverts && [' (reverted', reverts.html && [' by ', reverts], ')']];
}

/** The definition list of a change's facets and related changes. */
export function renderChangeFacts(site: SiteHistory, change: Change): Content {
  const { forge, facet } = site.project;
  const { sigs, kinds } = getFacetLabels(site);
  const { pr, commit } = change;
  const prUrl = forge && pr !== null && getForgePrUrl(forge, pr);
  const renderPrLinks = (prs: number[]): Markup => renderList(prs.map((number) => renderPrLink(site, number)));
  // A change may have no number, and a number may have no page.
  const renderRelated = (ids: string[], prs: number[]): Markup =>
    renderList([renderChangeLinks(site, ids), renderPrLinks(prs.filter((number) => !ids.includes(String(number))))]);

  const facts = markup`
    ${renderFact(capitalize(change.sigs.length > 1 ? facet.plural : facet.singular), [renderList(change.sigs.map((id) => sigs.get(id))), renderClassificationReason(site, change.sigSource, change.sigReason)])}
    ${renderFact('Kind', [renderList(change.kinds.map((id) => kinds.get(id) ?? id)), renderClassificationReason(site, change.kindSource, change.kindReason)])}
    ${renderFact('Area', renderList(change.areas))}
    ${renderFact('Milestone', change.milestone)}
    ${renderFact('Backport of', renderRelated(change.originals, change.backportOf))}
    ${renderFact('Backports', renderList(site.index.getChanges(change.backports).map((picked) => renderBackport(site, picked))))}
    ${renderFact('May be equivalent to', renderChangeLinks(site, change.possibleEquivalents))}
    ${renderFact('Reverts', renderRelated(change.undoes, change.reverts))}
    ${renderFact('Reverted by', renderChangeLinks(site, change.revertedBy))}
    ${renderFact('Fixes', renderList(change.fixes.map((reference) => renderIssueLink(site, reference))))}
    ${renderFact('Documentation', renderDocumentationLinks(change))}
    ${renderFact('Tested with', renderPrLinks(change.batch.filter((number) => number !== pr)))}
    ${renderFact('Source', renderList([prUrl && renderLink(prUrl, forge.type === 'gitlab' ? 'Merge request' : 'Pull request'), commit && renderLink(forge && getForgeCommitUrl(forge, commit), commit.slice(0, 7))]))}`;
  return facts.html && markup`<dl class="facts">${facts}</dl>`;
}
