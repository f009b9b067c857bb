import {
  findInferredChange,
  getEntryAuthors,
  getUnstatedScope,
  type Entry,
} from '../../history/notes/entries/entry.ts';
import { UNCATEGORIZED } from '../../history/notes/entries/group-entries.ts';
import type { Change } from '../../model/change.ts';
import { getForgeCommitUrl, getForgeIssueUrl } from '../../model/forge-urls.ts';
import { formatChangeLabel } from '../../model/format.ts';
import type { Forge, Project } from '../../model/project.ts';
import type { SiteUrls } from '../urls.ts';
import { renderBadges } from './badges.ts';
import { renderInlineCode } from './inline-code.ts';
import { joinMarkup, renderLink, Markup, markup, type Content } from './markup.ts';

/** The fields of a change that a list entry shows. */
export type EntryChange = Pick<
  Change,
  | 'id'
  | 'pr'
  | 'title'
  | 'author'
  | 'authorIsLogin'
  | 'coAuthors'
  | 'security'
  | 'actionRequired'
  | 'sigs'
  | 'sigSource'
  | 'kinds'
  | 'kindSource'
  | 'areas'
> &
  Partial<Pick<Change, 'sigReason' | 'kindReason'>>;

export interface EntryContext {
  project: Pick<Project, 'sigs' | 'kinds' | 'forge'>;
  urls: Pick<SiteUrls, 'change' | 'sig'>;
  /** Converts the text of a note to safe HTML. */
  getNoteHtml: (text: string) => string;
}

export interface EntryOptions {
  /** Ends the credits line, as in "already in v1.2.3". */
  remark?: Content;
  /** Follows the credits line. */
  footer?: Content;
  /** The `id` attribute of the item. */
  anchor?: string | undefined;
}

export type EntryRenderer = (entry: Entry<EntryChange>, options?: EntryOptions) => Markup;

/** Shows `reason` on hover and tap. It is no tab stop: the change's page gives the reason too. */
const renderInferredMark = (reason: string | null | undefined): Markup =>
  markup`\u00a0<i class="inferred" tabindex="-1" title="${reason ?? 'Its page gives the reason'}">(inferred)</i>`;

export type EntryFacets = Record<'sigs' | 'kinds' | 'areas', string[]>;

/** Returns the values by which the filters and the charts count an entry. */
export const getEntryFacets = ({ note, changes }: Pick<Entry<EntryChange>, 'note' | 'changes'>): EntryFacets => ({
  sigs: note.sigs,
  kinds: note.kinds.length > 0 ? note.kinds : [UNCATEGORIZED.id],
  areas: note.area === null ? [...new Set(changes.flatMap(({ areas }) => areas))] : [note.area],
});

/** Returns the attributes that the filters read. The ids are URL-encoded and separated by spaces. */
export function getFacetAttributes(facets: EntryFacets): Record<string, string> {
  const attributes: Record<string, string> = {};
  for (const [name, ids] of Object.entries(facets))
    if (ids.length > 0) attributes[`data-${name}`] = ids.map((id) => encodeURIComponent(id.toWellFormed())).join(' ');
  return attributes;
}

const renderAttribute = ([name, value]: [string, string]): Markup => markup` ${name}="${value}"`;

/** `reference` is `#123` or a commit hash. */
const renderReference = (forge: Forge | null, reference: string): Markup =>
  reference.includes('#')
    ? renderLink(forge && getForgeIssueUrl(forge, reference), reference)
    : renderLink(forge && getForgeCommitUrl(forge, reference), reference.slice(0, 7));

/** Renders the items of a `<ul class="entries">`, at build time and in the browser. A `Site` is a valid context. */
export function createEntryRenderer({ project, urls, getNoteHtml }: EntryContext): EntryRenderer {
  const sigLinks = new Map(project.sigs.map(({ id, name }) => [id, renderLink(urls.sig(id), name)]));
  const kindNames = new Map(project.kinds.map(({ id, name }) => [id, name]));

  function renderText({ note, title }: Entry<EntryChange>): Content {
    const scope = getUnstatedScope(note);
    return [
      scope && markup`<b class="scope">${renderInlineCode(scope)}</b> `,
      !note.isTitle && new Markup(getNoteHtml(note.text)),
      title && renderInlineCode(title),
    ];
  }

  return (entry, { remark, anchor, footer } = {}) => {
    const { note, changes, isAnnounced } = entry;
    const [firstLink, ...otherLinks] = changes.map((change) =>
      renderLink(urls.change(change), formatChangeLabel(change)),
    );
    const numberLinks = [
      ...otherLinks,
      ...note.references.map((reference) => renderReference(project.forge, reference)),
    ];
    const [inferredSig, inferredKind] = [findInferredChange(entry, 'sigs'), findInferredChange(entry, 'kinds')];
    const credits = [
      numberLinks.length > 0 && markup`<span class="numbers">${joinMarkup(numberLinks, ', ')}</span>`,
      getEntryAuthors(entry).join(', '),
      [
        joinMarkup(
          note.sigs.map((id) => sigLinks.get(id)),
          ', ',
        ),
        inferredSig && renderInferredMark(inferredSig.sigReason),
      ],
      inferredKind && [
        note.kinds.map((id) => kindNames.get(id) ?? id).join(', '),
        renderInferredMark(inferredKind.kindReason),
      ],
      remark,
    ];
    return markup`
      <li${anchor && markup` id="${anchor}"`}${Object.entries(getFacetAttributes(getEntryFacets(entry))).map(renderAttribute)}${!isAnnounced && markup` data-other`}>
        ${firstLink}
        <div class="prose">${renderText(entry)}</div>
        <p>${renderBadges(note)}${joinMarkup(credits, ' · ')}${footer}</p>
      </li>`;
  };
}
