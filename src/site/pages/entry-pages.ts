import type { Entry } from '../../history/notes/entries/entry.ts';
import type { NoteEntry } from '../../history/notes/entries/release-entries.ts';
import { memoizePerSite } from '../memoize-per-site.ts';
import type { SiteHistory } from '../site.ts';
import { getEntryFacets, createEntryRenderer } from '../templates/entry.ts';
import { renderFilterBar } from '../templates/filter-bar.ts';
import type { Content } from '../templates/markup.ts';
import { renderChangeLinks, renderReleaseLinks } from '../templates/references.ts';
import { paginateList, type ListPage } from './paginate-list.ts';
import type { Section } from './paginate.ts';

export interface EntrySection extends Section<Entry> {
  /** Whether each entry has the id of its note as its anchor. Note ids are unique only within a release. */
  hasAnchors?: boolean;
  tone?: 'danger' | 'warning';
  hint?: string;
  /** The link target of the heading. */
  url?: string;
  date?: string | null;
  /** Sections with the same `group` share one item in the table of contents. */
  group?: string;
}

/** One page of a release's or a SIG's entries. */
export interface EntryPage extends ListPage<EntrySection> {
  /** Offers the facet values of all pages of the list. */
  filterBar: Content;
}

/** Text compresses to under 40%, and an entry's repeated markup to the size of 70 bytes of text. */
const TEXT_BYTES_PER_PAGE = 180_000;
const OVERHEAD_BYTES_PER_ENTRY = 70;

export const getEntryWeight = (site: SiteHistory, { note, title, changes }: Entry): number =>
  OVERHEAD_BYTES_PER_ENTRY * Math.max(changes.length / 2, 1) +
  Buffer.byteLength(title ?? '') +
  (note.isTitle ? 0 : Buffer.byteLength(site.getNoteHtml(note.text)));

export function paginateEntries(
  site: SiteHistory,
  list: { title: string; url: string },
  sections: EntrySection[],
): EntryPage[] {
  const entries = sections.flatMap((section) => section.entries);
  const filterBar = entries.length > 1 && renderFilterBar(site.project, entries.map(getEntryFacets));
  const pages = paginateList(list, sections, (entry) => getEntryWeight(site, entry), TEXT_BYTES_PER_PAGE);
  return pages.map((page) => ({ ...page, filterBar }));
}

export const getEntryRenderer = memoizePerSite(createEntryRenderer);

/** "reverted by #12" or "already in v1.2.3". */
export function renderEntryRemark(site: SiteHistory, { changes, shippedIn = [] }: Entry & Partial<NoteEntry>): Content {
  const revertIds = changes.every(({ reverted }) => reverted) ? changes.flatMap(({ revertedBy }) => revertedBy) : [];
  if (revertIds.length > 0) return ['reverted by ', renderChangeLinks(site, [...new Set(revertIds)])];
  return shippedIn.length > 0 && ['already in ', renderReleaseLinks(site, shippedIn)];
}
