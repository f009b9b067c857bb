import { countChangesByPeriod, getPeriods, type Periods } from '../../history/activity.ts';
import { getContributors, type Contributor } from '../../history/contributors.ts';
import { groupBySig } from '../../history/group-by-sig.ts';
import { getChangeEntry } from '../../history/notes/entries/release-entries.ts';
import { getAnnouncedReleases } from '../../history/releases/release-queries.ts';
import type { Change } from '../../model/change.ts';
import { capitalize } from '../../model/format.ts';
import type { FacetValue } from '../../model/project.ts';
import { memoizePerSite } from '../memoize-per-site.ts';
import { paginateEntries, type EntryPage, type EntrySection } from './entry-pages.ts';
import { getReleaseGroups, groupNotesBySig } from './release-groups.ts';

export interface SigSummary extends FacetValue {
  /** With the facet's name: `SIG Node`. */
  title: string;
  /** Backports are folded into their originals, as in search. */
  changeCount: number;
  /** The number of notes that its page lists. */
  noteCount: number;
  inferredCount: number;
  contributors: Contributor[];
  activity: { periods: Periods; counts: number[] } | null;
}

/** For each SIG, its changes without backports, and its notes by release, newest first. */
const getSigContents = memoizePerSite((site) => {
  const { byRelease, unreleased, unplaced } = getReleaseGroups(site);
  const released = getAnnouncedReleases(site.index).flatMap((release) => byRelease.get(release) ?? []);
  const originals = site.index.changes.filter((change) => site.index.getChanges(change.originals).length === 0);
  return {
    changesBySig: groupBySig(originals, (change) => change),
    groupsBySig: groupNotesBySig([unreleased, ...released, unplaced]),
  };
});

export const getSigSummaries = memoizePerSite((site): SigSummary[] => {
  const { index, project } = site;
  const periods = getPeriods(index.changes);
  const { changesBySig, groupsBySig } = getSigContents(site);
  return project.sigs.map((sig) => {
    const changes = changesBySig.get(sig.id) ?? [];
    return {
      ...sig,
      title: `${capitalize(project.facet.singular)} ${sig.name}`,
      changeCount: changes.length,
      noteCount: (groupsBySig.get(sig.id) ?? []).reduce((sum, { entries }) => sum + entries.length, 0),
      inferredCount: changes.filter(({ sigSource }) => sigSource === 'inferred').length,
      contributors: getContributors(changes),
      activity: periods && periods.count > 1 ? { periods, counts: countChangesByPeriod(changes, periods) } : null,
    };
  });
});

/** Each SIG's notes by release, newest first, followed by its other changes. */
export const getSigPages = memoizePerSite((site): { sig: SigSummary; page: EntryPage }[] => {
  const { changesBySig, groupsBySig } = getSigContents(site);
  return getSigSummaries(site).flatMap((sig) => {
    const groups = groupsBySig.get(sig.id) ?? [];
    const sections = groups.map(({ group: { name, slug, url, release }, entries }): EntrySection => ({
      id: `in-${slug}`,
      heading: name,
      url,
      date: release?.date ?? null,
      group: release?.line ?? name,
      entries,
    }));
    const namedChanges = groups.flatMap(({ entries }) => entries.flatMap(({ changes }) => changes));
    const namedIds = new Set(namedChanges.flatMap(({ id, originals }) => [id, ...originals]));
    const isUnnamed = ({ id }: Change): boolean => !namedIds.has(id);
    sections.push({
      id: 'without-note',
      heading: 'Other changes',
      hint: 'No release note above names these.',
      folded: true,
      entries: (changesBySig.get(sig.id) ?? [])
        .filter(isUnnamed)
        .map((change) => getChangeEntry(site.index, change))
        .reverse(),
    });
    return paginateEntries(site, { title: sig.title, url: site.urls.sig(sig.id) }, sections).map((page) => ({
      sig,
      page,
    }));
  });
});
