import { findFirstContributions, getContributors, type Contributor } from '../../history/contributors.ts';
import { createEntry, createTitlePlaceholder, type Entry } from '../../history/notes/entries/entry.ts';
import { groupEntries } from '../../history/notes/entries/group-entries.ts';
import { getOtherEntries, groupByBranch } from '../../history/notes/entries/release-entries.ts';
import { getNewChanges } from '../../history/releases/new-changes.ts';
import type { Change } from '../../model/change.ts';
import { memoizePerSite } from '../memoize-per-site.ts';
import type { SiteHistory } from '../site.ts';
import { createSlugger } from '../slug.ts';
import { paginateEntries, type EntryPage, type EntrySection } from './entry-pages.ts';
import { getReleaseGroups, type ReleaseGroup } from './release-groups.ts';

const getKindSlug = createSlugger([], { nested: false });
const getFirstContributions = memoizePerSite(({ index }) => findFirstContributions(index));

/** For a change that is not announced: the entry shows neither its note nor its badges. */
const createTitleEntry = (change: Change): Entry =>
  createEntry(createTitlePlaceholder({ ...change, security: false, actionRequired: false }), [change], {
    isAnnounced: false,
  });

function getSections(site: SiteHistory, group: ReleaseGroup): EntrySection[] {
  const { release, notes, announcement, reverted, repeated } = group;
  const entries = [...notes, ...getOtherEntries(site.index, announcement)];
  // Unreleased changes of a release branch follow those of the default branch, in a section per branch.
  const [defaultBranch = '', ...releaseBranches] = site.project.branches;
  const entriesByBranch = release ? new Map([[defaultBranch, entries]]) : groupByBranch(entries, defaultBranch);
  const groups = groupEntries(entriesByBranch.get(defaultBranch) ?? [], site.project.kinds);
  const noteSections: EntrySection[] = [
    { id: 'security', heading: 'Security', tone: 'danger', entries: groups.security },
    { id: 'urgent', heading: 'Urgent upgrade notes', tone: 'warning', entries: groups.urgent },
    ...groups.byKind.map(({ kind, entries }) => ({ id: `kind-${getKindSlug(kind.id)}`, heading: kind.name, entries })),
  ];
  return [
    ...noteSections.map((section) => ({ ...section, hasAnchors: true })),
    ...releaseBranches.map((branch) => ({
      id: `branch-${getKindSlug(branch)}`,
      heading: `On ${branch}`,
      entries: entriesByBranch.get(branch) ?? [],
    })),
    {
      id: 'without-note',
      heading: 'Other changes',
      hint: 'The release notes do not name these.',
      folded: true,
      entries: groups.other,
    },
    {
      id: 'reverted',
      heading: 'Reverted',
      hint: 'These changes and their reverts cancel out.',
      folded: true,
      entries: reverted.map(createTitleEntry),
    },
    {
      id: 'repeated',
      heading: 'Backports',
      hint: 'Their originals are listed here too.',
      folded: true,
      entries: repeated.map(createTitleEntry),
    },
  ];
}

/** Every page under `releases/` except the list of releases. */
export const getReleasePages = memoizePerSite((site): { group: ReleaseGroup; page: EntryPage }[] => {
  const { byRelease, unreleased, unplaced } = getReleaseGroups(site);
  const groups = [...byRelease.values(), unreleased, ...(unplaced.entries.length > 0 ? [unplaced] : [])];
  return groups.flatMap((group) =>
    paginateEntries(site, { title: group.name, url: group.url }, getSections(site, group)).map((page) => ({
      group,
      page,
    })),
  );
});

/** Nobody counts as a first-time contributor in a project's first release. */
export function getGroupContributors(site: SiteHistory, group: ReleaseGroup): Contributor[] {
  const { entries, reverted, repeated, release } = group;
  const changes = release
    ? getNewChanges(site.index, release)
    : [...entries.map(({ change }) => change), ...reverted, ...repeated];
  const contributors = getContributors(changes, getFirstContributions(site));
  const hasEarlierRelease = release ? release.since !== null : site.index.releases.length > 0;
  return hasEarlierRelease
    ? contributors
    : contributors.map((contributor) => ({ ...contributor, isFirstTimer: false }));
}
