import { findInferredChange, getUnstatedScope, type Entry } from '../../history/notes/entries/entry.ts';
import { groupEntries } from '../../history/notes/entries/group-entries.ts';
import { formatChangeLabel, formatCount } from '../../model/format.ts';
import type { ReleaseGroup } from '../pages/release-groups.ts';
import type { Site } from '../site.ts';
import { renderInlineCode } from '../templates/inline-code.ts';
import { renderKnownIssue } from '../templates/known-issue.ts';
import { joinMarkup, Markup, markup, renderLink, toHtml, type Content } from '../templates/markup.ts';
import { readHighlightsHtml } from './highlights.ts';

/** Limit on the notes by kind in one feed item. Security and urgent notes have no limit. */
const MAX_NOTES = 50;

/** `release` feeds have the highlights and the introduction, and all but `sig` feeds have the known issues. */
export type FeedType = 'release' | 'urgent' | 'sig';

export type SummaryRenderer = (group: ReleaseGroup, entries: Entry[], type: FeedType) => string;

/** Renders the HTML of feed items, with absolute links if the origin is known. */
export function createSummaryRenderer(site: Site): SummaryRenderer {
  const { project, urls, getNoteHtml } = site;
  const origin = site.settings.origin ?? '';

  function renderEntry(entry: Entry, type: FeedType): Markup {
    const { note, changes, title } = entry;
    const isListedByKind = !note.security && !note.actionRequired;
    const inferredFacets = [
      type === 'sig' && findInferredChange(entry, 'sigs') && project.facet.singular,
      isListedByKind && findInferredChange(entry, 'kinds') && 'kind',
    ].filter(Boolean);
    const mark = inferredFacets.length > 0 && markup` <i>(${inferredFacets.join(' and ')} inferred)</i>`;
    const links = joinMarkup(
      changes.map((change) => renderLink(urls.change(change), formatChangeLabel(change))),
      ', ',
    );
    // A feed has no style sheet, so a leading `<p>` would start below the links.
    const html = note.isTitle ? '' : getNoteHtml(note.text).replace(/^<p>(.*?)<\/p>/s, '$1');
    const text = joinMarkup([new Markup(html), title && renderInlineCode(title)], ' ');
    return markup`<li>${joinMarkup([[links, mark], getUnstatedScope(note), text], ': ')}</li>`;
  }

  function renderPreamble({ name: tag, announcement }: ReleaseGroup, type: FeedType): Content {
    const highlights = type === 'release' && readHighlightsHtml(site, tag);
    const knownIssues = site.knownIssues.filter(({ tags }) => type !== 'sig' && tags.includes(tag));
    return [
      highlights && markup`<h2>Highlights</h2>${new Markup(highlights)}`,
      knownIssues.length > 0 &&
        markup`<h2>Known issues</h2>${knownIssues.map(({ issue }) => renderKnownIssue(site, issue))}`,
      type === 'release' && new Markup(getNoteHtml(announcement.introduction)),
    ];
  }

  return (group, entries, type) => {
    const renderSection = (heading: string, listed: Entry[]): Content =>
      listed.length > 0 && markup`<h2>${heading}</h2><ul>${listed.map((entry) => renderEntry(entry, type))}</ul>`;
    const { security, urgent, byKind } = groupEntries(entries, project.kinds);
    const entriesByKind = byKind.flatMap((kindGroup) => kindGroup.entries);
    const shown = new Set(entriesByKind.slice(0, MAX_NOTES));
    const omittedCount = entriesByKind.length - shown.size;
    const html = toHtml([
      renderPreamble(group, type),
      renderSection('Security', security),
      renderSection('Urgent upgrade notes', urgent),
      byKind.map(({ kind, entries: kindEntries }) =>
        renderSection(
          kind.name,
          kindEntries.filter((entry) => shown.has(entry)),
        ),
      ),
      markup`<p>${renderLink(group.url, omittedCount > 0 ? formatCount(omittedCount, 'more note') : 'The whole release')}</p>`,
    ]);
    // Text has `<` escaped, so this matches only tags.
    return html.replaceAll('<a href="/', () => `<a href="${origin}/`);
  };
}
