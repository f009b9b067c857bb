import { groupBySig } from '../../history/group-by-sig.ts';
import { getAnnouncement, type Announcement, type AnnouncementTarget } from '../../history/notes/announcement.ts';
import { getNoteEntries, type NoteEntry } from '../../history/notes/entries/release-entries.ts';
import type { FoldedRelease } from '../../history/releases/fold-release.ts';
import { getLatestReleases } from '../../history/releases/release-queries.ts';
import { formatCount } from '../../model/format.ts';
import type { Release } from '../../model/release.ts';
import { memoizePerSite } from '../memoize-per-site.ts';

/** The changes of one release, or those that are in no release. */
export interface ReleaseGroup extends FoldedRelease {
  name: string;
  /** Its path under `releases/`. */
  slug: string;
  url: string;
  release: Release | null;
  announcement: Announcement;
  /** The entries of `announcement.notes`. */
  notes: NoteEntry[];
}

export interface GroupCounts {
  changes: number;
  /** Null if only titles are announced. */
  notes: number | null;
  security: number;
  urgent: number;
}

export const getReleaseGroups = memoizePerSite((site) => {
  const { index, urls } = site;
  const createGroup = (name: string, slug: string, target: AnnouncementTarget): ReleaseGroup => {
    const announcement = getAnnouncement(index, site, target);
    return {
      ...announcement.folded,
      name,
      slug,
      url: urls.to(`releases/${slug}/`),
      release: typeof target === 'string' ? null : target,
      announcement,
      notes: getNoteEntries(index, announcement),
    };
  };
  return {
    byRelease: new Map(
      index.releases
        .filter(({ aliasOf }) => aliasOf === null)
        .map((release) => [release, createGroup(release.tag, urls.releaseSlug(release.tag), release)]),
    ),
    unreleased: createGroup('Unreleased', 'unreleased', 'unreleased'),
    unplaced: createGroup('Not placed in a release', 'unplaced', 'unplaced'),
    latest: new Set(getLatestReleases(index, site.project)),
  };
});

/** For each SIG, the groups that have notes of it, in the order of `groups`, with those notes. */
export const groupNotesBySig = (groups: ReleaseGroup[]): Map<string, { group: ReleaseGroup; entries: NoteEntry[] }[]> =>
  Map.groupBy(
    groups.flatMap((group) =>
      [...groupBySig(group.notes, ({ note }) => note)].map(([sig, entries]) => ({ sig, group, entries })),
    ),
    ({ sig }) => sig,
  );

/** The counts equal those of the sections of the group's page. */
export function countGroup({ notes, entries, reverted, repeated }: ReleaseGroup): GroupCounts {
  return {
    changes: entries.length + reverted.length + repeated.length,
    notes: notes.every(({ note }) => note.isTitle) ? null : notes.length,
    security: notes.filter(({ note }) => note.security).length,
    urgent: notes.filter(({ note }) => note.actionRequired && !note.security).length,
  };
}

/** `1,388 changes, 359 notes`. */
export const formatGroupCounts = ({ changes, notes }: GroupCounts): string =>
  formatCount(changes, 'change') + (notes ? `, ${formatCount(notes, 'note')}` : '');
