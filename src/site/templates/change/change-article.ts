import type { ElementContent } from 'hast';
import type { CompiledSections } from '../../../exporters/mdx/compile-mdx.ts';
import type { LocatedNote } from '../../../history/notes/section-notes.ts';
import { serializeHast } from '../../../markdown/compile-markdown.ts';
import { truncateHast } from '../../../markdown/truncate-hast.ts';
import type { Change, Cve } from '../../../model/change.ts';
import { formatChangeLabel } from '../../../model/format.ts';
import type { ChangeNotes } from '../../pages/change-notes.ts';
import type { SiteHistory } from '../../site.ts';
import { renderCveDescription } from '../cve-description.ts';
import { renderBadges } from '../badges.ts';
import { joinMarkup, Markup, markup, renderLink, type Content } from '../markup.ts';
import { renderAuthorLink, renderChangeLinks, renderTextWithReferences } from '../references.ts';
import { renderTime } from '../time.ts';
import { renderAmIFixed } from './am-i-fixed.ts';
import { renderChangeFacts } from './change-facts.ts';
import { renderReleasedIn } from './released-in.ts';

/** Maximum lengths of HTML. `body` applies to the description and to the unattributed text. */
export interface TextLimits {
  note: number;
  body: number;
}

const renderLocation = ({ urls }: SiteHistory, { note, release }: LocatedNote): Markup =>
  renderLink(
    `${release ? urls.release(release.tag) : urls.to('releases/unreleased/')}#${note.id}`,
    release?.tag ?? 'Unreleased',
  );

function renderNotes(
  site: SiteHistory,
  change: Change,
  { published, own }: ChangeNotes,
  renderText: (nodes: ElementContent[]) => Content,
): Content {
  if (published.length + own.length === 0) {
    if (change.doNotPublish) return markup`<p class="muted">Its release note is not published.</p>`;
    return change.noteStatus === 'none' && markup`<p class="muted">It needs no release note.</p>`;
  }
  const renderCallout = (suffix: Content, notes: ElementContent[][]): Content =>
    notes.length > 0 &&
    markup`<div class="callout prose"><h2>Release note${notes.length > 1 && 's'}${suffix}</h2>${joinMarkup(notes.map(renderText), '<hr>')}</div>`;
  const sources = renderChangeLinks(
    site,
    change.noteFrom.filter((id) => id !== change.id),
  );
  return [
    [...Map.groupBy(published, ({ location }) => location.release).values()].map((notes) =>
      renderCallout(
        notes[0] && [' in ', renderLocation(site, notes[0].location)],
        notes.map(({ nodes }) => nodes),
      ),
    ),
    renderCallout([sources.html && [' of ', sources], published.length > 0 && ', as first written'], own),
  ];
}

function renderCve(site: SiteHistory, cve: Cve): Content {
  const { id, title, description, rating, score, vector } = cve;
  const severity = joinMarkup([rating, score, vector], ' · ');
  if (!title && !description && !severity.html) return null;
  return markup`
    <div class="callout danger prose">
      <h2>${id}</h2>
      ${title && markup`<p><b>${title}</b></p>`}
      ${renderCveDescription(site, cve)}
      ${severity.html && markup`<p><small>${severity}</small></p>`}
    </div>`;
}

/** The content of a change's page. A string template, because a build hook renders these pages in a batch. */
export function renderChangeArticle(
  site: SiteHistory,
  change: Change,
  sections: Omit<CompiledSections, 'note'> & { notes: ChangeNotes },
  limits?: TextLimits,
): string {
  const renderSection = (nodes: ElementContent[], maxLength: number | undefined, fragment: string): Content => {
    const shown = maxLength === undefined ? nodes : truncateHast(nodes, maxLength);
    const html = serializeHast(shown);
    if (shown === nodes) return html && new Markup(html);
    return markup`${new Markup(html)}<p><a href="${site.urls.wholeChange(change)}#${fragment}"><b>Read the whole text →</b></a></p>`;
  };
  const { published, own } = sections.notes;
  const noteLimit = limits && limits.note / (published.length + own.length);
  const description = renderSection(sections.description, limits?.body, 'description');
  const authors = joinMarkup(
    [change, ...change.coAuthors].map((person) => renderAuthorLink(site, person)),
    ', ',
  );
  const unattributed = renderSection(sections.unattributed, limits?.body, 'unattributed');

  return markup`
    <article class="change">
      <header>
        <h1>${renderTextWithReferences(site, change.title || 'Untitled')}</h1>
        <p>
          ${change.reverted && markup`<b class="badge danger">Reverted</b> `}${renderBadges(change)}
          ${joinMarkup([formatChangeLabel(change), authors, renderTime(change.date)], ' · ')}
        </p>
      </header>
      <div>
        ${renderNotes(site, change, sections.notes, (nodes) => renderSection(nodes, noteLimit, 'main'))}
        ${change.cves.map((cve) => renderCve(site, cve))}
        ${renderReleasedIn(site, change)}
        ${renderAmIFixed(site.index, change)}
      </div>
      ${renderChangeFacts(site, change)}
      ${description && markup`<div class="prose" id="description"><h2>Description</h2>${description}</div>`}
      ${unattributed && markup`<details class="prose" id="unattributed"><summary>Text after this merge in the dump, which may belong to other commits</summary>${unattributed}</details>`}
    </article>`.html;
}
