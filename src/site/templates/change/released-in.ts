import { findFirstReleases, type FirstRelease } from '../../../history/releases/first-releases.ts';
import {
  findPresenceEvents,
  getPendingBackports,
  type PresenceEvent,
} from '../../../history/releases/presence-events.ts';
import type { Change } from '../../../model/change.ts';
import type { Release } from '../../../model/release.ts';
import type { SiteHistory } from '../../site.ts';
import { renderLink, markup, type Content, type Markup } from '../markup.ts';
import { renderChangeLink, renderChangeLinks, renderReleaseLink } from '../references.ts';
import { renderTime } from '../time.ts';

type Event = PresenceEvent<Change, Release>;

function renderEvent(site: SiteHistory, { type, release, reverts }: Event): Markup {
  const releaseLink = renderReleaseLink(site, release);
  if (type === 'restored') return markup` <span><b class="badge success">Restored</b> in ${releaseLink}</span>`;
  const revertLinks = renderChangeLinks(
    site,
    reverts.map(({ id }) => id),
  );
  return markup` <span><b class="badge danger">Reverted</b> in ${releaseLink} by ${revertLinks}</span>`;
}

const renderFirstRelease = (site: SiteHistory, { release, via }: FirstRelease<Change, Release>): Markup =>
  markup`${renderReleaseLink(site, release)} ${renderTime(release.date)}${via && markup` <span>by backport ${renderChangeLink(site, via)}</span>`}`;

/** Renders one row per line on which `change` came or went, newest first. */
function renderLineRows(site: SiteHistory, change: Change): Markup[] {
  const { index } = site;
  const steps = [
    ...findFirstReleases(index, change).map((first) => ({ ...first, html: renderFirstRelease(site, first) })),
    ...findPresenceEvents(index, change).map((event) => ({ ...event, html: renderEvent(site, event) })),
  ].sort((a, b) => index.getReleaseIndex(a.release.tag) - index.getReleaseIndex(b.release.tag));
  return [...Map.groupBy(steps, ({ release }) => release.line).values()]
    .reverse()
    .map((lineSteps) => markup`<li>${lineSteps.map(({ html }) => html)}</li>`);
}

/** Renders one row per branch on which a backport awaits its release. */
const renderPendingRows = (site: SiteHistory, change: Change): Markup[] =>
  getPendingBackports(site.index, change).map(
    (backport) =>
      markup`<li><span>Merged for the next release on <b>${backport.unreleasedOn[0]}</b></span> <span>by backport ${renderChangeLink(site, backport)}</span></li>`,
  );

/** Renders one row per first release of a possible equivalent, where that release lacks `change` itself. */
const renderPossibleRows = (site: SiteHistory, change: Change): Markup[] =>
  site.index.getChanges(change.possibleEquivalents).flatMap((other) =>
    findFirstReleases(site.index, other)
      .filter(({ release }) => !site.index.has(release.tag, change))
      .map(
        ({ release }) =>
          markup`<li><span>Possibly in ${renderReleaseLink(site, release)}, see ${renderChangeLink(site, other)}</span></li>`,
      ),
  );

function renderUnreleasedReason(site: SiteHistory, change: Change): Content {
  const { index, urls, project } = site;
  if (!change.placed) return [renderLink(urls.to('releases/unplaced/'), 'Not known'), '. Its source does not tell.'];
  const prerelease = index.release(change.presentIn[0]?.[0] ?? null);
  if (prerelease) {
    const status = change.reverted ? 'It was reverted before a final release.' : 'No final release has it yet.';
    return markup`The prerelease ${renderReleaseLink(site, prerelease)}. ${status}`;
  }
  if (change.reverted) return 'No release. It was reverted before one was made.';
  const [branch] = change.unreleasedOn;
  if (branch !== undefined) {
    const unreleasedLink = renderLink(urls.to('releases/unreleased/'), 'unreleased changes');
    return ['No release yet. It is among the ', unreleasedLink, branch !== project.branches[0] && ` of ${branch}`, '.'];
  }
  return change.branchOnly
    ? 'No release. It was merged to a branch that is no longer active.'
    : 'No release listed here. It is outside the released packages, or older than the listed releases.';
}

/** "Released in": where the change came and went on each line, or why no release has it. */
export function renderReleasedIn(site: SiteHistory, change: Change): Markup {
  const lineRows = renderLineRows(site, change);
  const rows = [...lineRows, ...renderPendingRows(site, change), ...renderPossibleRows(site, change)];
  const originals = renderChangeLinks(site, change.originals);
  return markup`
    <h2>Released in</h2>
    ${lineRows.length === 0 && markup`<p>${renderUnreleasedReason(site, change)}</p>`}
    ${rows.length > 0 && markup`<ul class="shipments">${rows}</ul>`}
    ${originals.html && markup`<p>This is a backport. For the other lines, see ${originals}.</p>`}`;
}
