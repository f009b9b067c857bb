import type { Change } from '../../model/change.ts';
import { getForgeIssueUrl, getForgePrUrl, getForgeUserUrl, hasSeparateIssueNumbers } from '../../model/forge-urls.ts';
import type { SiteHistory } from '../site.ts';
import { joinMarkup, renderLink, markup, type Content, type Markup } from './markup.ts';
import { formatAuthor, formatChangeLabel } from '../../model/format.ts';

const REFERENCE = /((?<![\w/.&#-])(?:[\w.-]{1,100}\/[\w.-]{1,100})?#[1-9]\d{0,8}(?!\w))/;

export const renderChangeLink = ({ urls }: SiteHistory, change: Change): Markup =>
  renderLink(urls.change(change), formatChangeLabel(change));

export const renderChangeLinks = (site: SiteHistory, ids: string[]): Markup =>
  joinMarkup(
    site.index.getChanges(ids).map((change) => renderChangeLink(site, change)),
    ', ',
  );

export const renderReleaseLink = ({ urls }: SiteHistory, { tag }: { tag: string }): Markup =>
  renderLink(urls.release(tag), tag);

/** `#123` or `owner/name#123` links to the change's page if the site has one, and otherwise to the forge. */
export function renderReferenceLink({ index, urls, project: { forge } }: SiteHistory, reference: string): Markup {
  const change = reference.startsWith('#') ? index.change(reference.slice(1)) : undefined;
  return renderLink(change ? urls.change(change) : forge && getForgeIssueUrl(forge, reference), reference);
}

/** An issue's link. Where issues have their own numbers, the page of the change with that number is unrelated. */
export function renderIssueLink(site: SiteHistory, reference: string): Markup {
  const { forge } = site.project;
  return forge && hasSeparateIssueNumbers(forge)
    ? renderLink(getForgeIssueUrl(forge, reference), reference)
    : renderReferenceLink(site, reference);
}

/** A pull request's link: to the site's own page if there is one, else to the forge. */
export function renderPrLink({ index, urls, project: { forge } }: SiteHistory, pr: number): Markup {
  const change = index.change(String(pr));
  return renderLink(change ? urls.change(change) : forge && getForgePrUrl(forge, pr), `#${pr}`);
}

/** Plain text with its references as links. */
export const renderTextWithReferences = (site: SiteHistory, text: string): Content =>
  text.includes('#')
    ? markup`${text.split(REFERENCE).map((part, partIndex) => (partIndex % 2 === 1 ? renderReferenceLink(site, part) : part))}`
    : text;

export const renderAuthorLink = (
  { project: { forge } }: SiteHistory,
  person: Pick<Change, 'author' | 'authorIsLogin'>,
): Markup =>
  renderLink(
    forge && person.authorIsLogin && person.author !== null ? getForgeUserUrl(forge, person.author) : null,
    formatAuthor(person),
  );

export const renderReleaseLinks = (site: SiteHistory, releases: { tag: string }[]): Markup =>
  joinMarkup(
    releases.map((release) => renderReleaseLink(site, release)),
    ', ',
  );
