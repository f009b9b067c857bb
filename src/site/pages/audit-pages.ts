import { filterGapsByRelease, findBackportGaps, type BackportGap } from '../../history/backports/backport-gaps.ts';
import { auditChanges } from '../../history/notes/audit.ts';
import { createTitlePlaceholder } from '../../history/notes/entries/entry.ts';
import { getUnreleasedChanges } from '../../history/releases/fold-release.ts';
import { getNewChanges } from '../../history/releases/new-changes.ts';
import type { Change } from '../../model/change.ts';
import { formatAuthor, formatCount } from '../../model/format.ts';
import { memoizePerSite } from '../memoize-per-site.ts';
import type { SiteHistory } from '../site.ts';
import { getEntryFacets, type EntryFacets } from '../templates/entry.ts';
import { renderFilterBar } from '../templates/filter-bar.ts';
import type { Content } from '../templates/markup.ts';
import type { Statistic } from '../templates/statistics.ts';
import { getSectionUrl, paginateList, type ListPage } from './paginate-list.ts';
import { getReleaseGroups, type ReleaseGroup } from './release-groups.ts';
import { REPORT_HTML_PER_PAGE, type ReportSection } from './report-pages.ts';

export interface AuditRow {
  change: Change;
  /** The author and SIGs to ask for a missing note. */
  contacts?: string;
  gap?: BackportGap;
}

export interface AuditPage extends ListPage<ReportSection<AuditRow>> {
  description: string;
  group: ReleaseGroup;
  mergeCount: number;
  statistics: Statistic[];
  filterBar: Content;
}

const SECTIONS = [
  {
    list: 'missing',
    id: 'missing',
    heading: 'Missing a note',
    lead: 'These say nothing about a release note. Ask their authors, or write one in a map.',
  },
  {
    list: 'reverted',
    id: 'reverted',
    heading: 'Reverted',
    lead: 'These were undone before the release, or undid them. Neither is announced.',
  },
  {
    list: 'noted',
    id: 'noted',
    heading: 'Noted',
    lead: 'These have a note of their own, in the changelog, or from their original or backport.',
  },
  {
    list: 'needsNone',
    id: 'needs-none',
    heading: 'Needing none',
    lead: 'These say that they need no note, had it withheld, or only bump the version or edit the changelog.',
  },
] as const;

export const GAP_SECTION = {
  id: 'backport-gaps',
  heading: 'Backport gaps',
  lead: 'Fixes that were picked to an older line, and that the latest release of a newer line lacks.',
};

/** Approximate lengths of a row's HTML. */
const MARKUP_LENGTH = { row: 45, remark: 16, releaseLink: 50 };

const getSigNames = memoizePerSite(({ project }) => new Map(project.sigs.map(({ id, name }) => [id, name])));

export const getChangeFacets = (change: Change): EntryFacets =>
  getEntryFacets({ note: createTitlePlaceholder(change), changes: [change] });

function formatContacts(site: SiteHistory, change: Change): string {
  const sigs = change.sigSource !== 'inferred' && change.sigs.map((id) => getSigNames(site).get(id)).join(', ');
  return [formatAuthor(change), sigs].filter(Boolean).join(' · ');
}

function estimateRowLength({ urls }: SiteHistory, { change, contacts, gap }: AuditRow): number {
  const linkCount = gap ? gap.pickedTo.length + gap.lacking.length + gap.pending.length : 0;
  const remarkLength = (contacts?.length ?? 0) + linkCount * MARKUP_LENGTH.releaseLink;
  const textLength = urls.change(change).length + change.title.length;
  return MARKUP_LENGTH.row + textLength + (remarkLength && MARKUP_LENGTH.remark + remarkLength);
}

function getGroupAuditPages(site: SiteHistory, group: ReleaseGroup, allGaps: BackportGap[]): AuditPage[] {
  const { index, urls } = site;
  const { release } = group;
  const changes = release ? getNewChanges(index, release) : getUnreleasedChanges(index);
  const audit = auditChanges(index, changes, group, group.announcement.notes);
  const sections = SECTIONS.map(({ list, ...section }): ReportSection<AuditRow> => ({
    ...section,
    entries: audit[list].map((change) =>
      list === 'missing' ? { change, contacts: formatContacts(site, change) } : { change },
    ),
  }));
  const gaps = release ? filterGapsByRelease(allGaps, release) : allGaps;
  const gapSection: ReportSection<AuditRow> = {
    ...GAP_SECTION,
    entries: gaps.map((gap) => ({ change: gap.change, gap })),
  };

  const name = release?.tag ?? 'what is unreleased';
  const list = { title: `Audit of ${name}`, url: urls.audit(release?.tag ?? null) };
  const pages = paginateList(
    list,
    [gapSection, ...sections],
    (row) => estimateRowLength(site, row),
    REPORT_HTML_PER_PAGE,
  );
  const facets = [...changes, ...gaps.map(({ change }) => change)].map(getChangeFacets);
  const filterBar = facets.length > 1 && renderFilterBar(site.project, facets);
  return pages.map((page) => ({
    ...page,
    filterBar,
    description: `The ${formatCount(changes.length, 'merge')} of ${name}: which have a note, need none, lack one or were reverted.`,
    group,
    mergeCount: changes.length,
    statistics: [...sections, gapSection].map(({ id, heading, entries }) => ({
      label: id === GAP_SECTION.id && entries.length === 1 ? 'backport gap' : heading.toLowerCase(),
      count: entries.length,
      url: getSectionUrl(page, id),
      tone: id === 'missing' || id === GAP_SECTION.id ? 'warning' : undefined,
    })),
  }));
}

/** The pages that account for every merge of each release, and for the unreleased merges. */
export const getAuditPages = memoizePerSite((site): AuditPage[] => {
  const { byRelease, unreleased } = getReleaseGroups(site);
  const gaps = findBackportGaps(site.index);
  return [...byRelease.values(), unreleased].flatMap((group) => getGroupAuditPages(site, group, gaps));
});
