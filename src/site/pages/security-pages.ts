import type { Entry } from '../../history/notes/entries/entry.ts';
import { getChangeEntry } from '../../history/notes/entries/release-entries.ts';
import { findFirstReleases } from '../../history/releases/first-releases.ts';
import { getAnnouncedReleases } from '../../history/releases/release-queries.ts';
import { compareText } from '../../history/releases/versions.ts';
import type { Advisory } from '../../model/advisory.ts';
import type { Change } from '../../model/change.ts';
import { memoizePerSite } from '../memoize-per-site.ts';
import type { SiteHistory } from '../site.ts';
import { getEntryWeight } from './entry-pages.ts';
import { paginateList, type ListPage } from './paginate-list.ts';
import { getReleaseGroups } from './release-groups.ts';
import { REPORT_HTML_PER_PAGE, type ReportSection } from './report-pages.ts';

export interface SecurityRow extends Pick<Advisory, 'fixedIn' | 'laterFixes'> {
  /** Null for a security fix that names no advisory. */
  advisory: Advisory | null;
  entries: Entry[];
}

export type SecurityPage = ListPage<ReportSection<SecurityRow>>;

/** Approximate lengths of a row's HTML. */
const MARKUP_LENGTH = { advisory: 250, entry: 200, fix: 80 };

function estimateRowLength(site: SiteHistory, { advisory, entries, fixedIn, laterFixes }: SecurityRow): number {
  let length = (fixedIn.length + laterFixes.length) * MARKUP_LENGTH.fix;
  if (advisory) length += MARKUP_LENGTH.advisory + site.getNoteHtml(advisory.description ?? '').length;
  for (const entry of entries) length += MARKUP_LENGTH.entry + getEntryWeight(site, entry);
  return length;
}

/** The page is about security fixes, so their entries need no badge that says so. */
const removeSecurityBadge = (entry: Entry): Entry => ({ ...entry, note: { ...entry.note, security: false } });

function createAdvisoryRow({ index }: SiteHistory, advisory: Advisory): SecurityRow {
  const { title, description, fixedIn, laterFixes } = advisory;
  const entries = index.getChanges(advisory.changes).map((change) => {
    // The title and the description may be made from the note of the change.
    const entry = getChangeEntry(index, change);
    const isRepeated = [title, description].some((text) => text && entry.note.text.includes(text));
    return removeSecurityBadge(isRepeated ? getChangeEntry(index, change, []) : entry);
  });
  return { advisory, entries, fixedIn, laterFixes };
}

/** Returns the security changes that no advisory lists, and the security notes without a change. Newest first. */
function getOtherRows(site: SiteHistory): SecurityRow[] {
  const { index, advisories } = site;
  const listedIds = new Set(advisories.flatMap(({ changes }) => changes));
  const isUnlisted = (change: Change): boolean =>
    change.security &&
    change.originals.length === 0 &&
    change.cves.length === 0 &&
    !listedIds.has(change.id) &&
    !index.getChanges(change.undoes).some(({ security, undoes }) => security && undoes.length === 0);
  const rows = index.changes.filter(isUnlisted).map((change) => ({
    entry: getChangeEntry(index, change),
    date: change.date,
    fixedIn: findFirstReleases(index, change)
      .flatMap(({ release, revertedIn }) => (revertedIn ? [] : release.tag))
      .reverse(),
  }));

  const rowsByText = new Map<string, (typeof rows)[number]>();
  for (const release of getAnnouncedReleases(index).reverse()) {
    const { notes = [], announcement } = getReleaseGroups(site).byRelease.get(release) ?? {};
    for (const [noteIndex, entry] of notes.entries()) {
      if (!entry.note.security || entry.changes.length > 0 || announcement?.notes[noteIndex]?.advisoryIds.length)
        continue;
      rowsByText.getOrInsert(entry.note.text, { entry, date: release.date, fixedIn: [] }).fixedIn.push(release.tag);
    }
  }
  return [...rows, ...rowsByText.values()]
    .reverse()
    .sort((a, b) => compareText(b.date ?? '', a.date ?? ''))
    .map(({ entry, fixedIn }) => ({ advisory: null, entries: [removeSecurityBadge(entry)], fixedIn, laterFixes: [] }));
}

/** The project's own advisories, those of its dependencies, and the security fixes that name none. */
export const getSecurityPages = memoizePerSite((site): SecurityPage[] => {
  const getRows = (origin: Advisory['origin']): SecurityRow[] =>
    site.advisories
      .filter((advisory) => advisory.origin === origin)
      .map((advisory) => createAdvisoryRow(site, advisory));
  const sections: ReportSection<SecurityRow>[] = [
    {
      id: 'cves',
      heading: `Vulnerabilities in ${site.project.name}`,
      lead: 'Newest first.',
      entries: getRows('project'),
    },
    {
      id: 'dependencies',
      heading: 'Vulnerabilities in dependencies',
      lead: 'Fixed by updating the dependency.',
      entries: getRows('dependency'),
    },
    {
      id: 'other-fixes',
      heading: 'Other security fixes',
      lead: 'These name no advisory.',
      entries: getOtherRows(site),
    },
  ];
  const list = { title: 'Security', url: site.urls.to('security/') };
  return paginateList(list, sections, (row) => estimateRowLength(site, row), REPORT_HTML_PER_PAGE);
});
