import type { Entry } from '../../history/notes/entries/entry.ts';
import { getAliasLines, getAnnouncedReleases } from '../../history/releases/release-queries.ts';
import { compareText } from '../../history/releases/versions.ts';
import type { Release } from '../../model/release.ts';
import { getReleaseGroups, groupNotesBySig, type ReleaseGroup } from '../pages/release-groups.ts';
import type { Site } from '../site.ts';
import type { Feed, FeedItem } from './atom.ts';
import { createSummaryRenderer, type FeedType } from './feed-summary.ts';

const MAX_ITEMS = 30;

const sortNewestFirst = (releases: Release[]): Release[] =>
  releases.toReversed().sort((a, b) => compareText(b.date ?? '', a.date ?? ''));

/** Feeds for all releases, urgent notes, each line and each SIG. Each item is a release, newest first. */
export function listFeeds(site: Site): Feed[] {
  const { index, project, urls } = site;
  const { byRelease } = getReleaseGroups(site);
  const renderSummary = createSummaryRenderer(site);
  const createItems = (groups: { group: ReleaseGroup; entries: Entry[] }[], type: FeedType): FeedItem[] =>
    groups.slice(0, MAX_ITEMS).map(({ group, entries }) => ({
      title: `${project.name} ${group.name}`,
      page: group.url,
      date: group.release?.date ?? null,
      html: renderSummary(group, entries, type),
    }));
  const createReleaseItems = (releases: Release[]): FeedItem[] =>
    createItems(
      sortNewestFirst(releases)
        .flatMap((release) => byRelease.get(release) ?? [])
        .map((group) => ({ group, entries: group.notes })),
      'release',
    );

  // A final release repeats its prereleases, so a feed of notes lists either it or them.
  const announced = sortNewestFirst(getAnnouncedReleases(index).reverse()).flatMap(
    (release) => byRelease.get(release) ?? [],
  );
  const groupsBySig = groupNotesBySig(announced);
  const page = urls.to('releases/');
  return [
    {
      title: 'releases',
      url: urls.feed('releases'),
      page,
      getItems: () => createReleaseItems(index.lines.flatMap((line) => line.releases)),
    },
    {
      title: 'security and urgent notes',
      url: urls.feed('urgent'),
      page,
      getItems: () =>
        createItems(
          announced
            .map((group) => ({
              group,
              entries: group.notes.filter(({ note }) => note.security || note.actionRequired),
            }))
            .filter(({ entries }) => entries.length > 0),
          'urgent',
        ),
    },
    ...[...index.lines, ...getAliasLines(index)].map(({ name, releases }) => ({
      title: `${name} releases`,
      url: urls.lineFeed(name),
      page,
      getItems: () => createReleaseItems(releases),
    })),
    ...project.sigs.map(({ id, name }) => ({
      title: `${project.facet.singular} ${name}`,
      url: urls.sigFeed(id),
      page: urls.sig(id),
      getItems: () => createItems(groupsBySig.get(id) ?? [], 'sig'),
    })),
  ];
}
