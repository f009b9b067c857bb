import type { Release } from '../../model/release.ts';
import type { SiteHistory } from '../site.ts';
import { paginateList, type ListPage } from './paginate-list.ts';
import type { Section } from './paginate.ts';
import { getReleaseGroups } from './release-groups.ts';

const RELEASES_PER_PAGE = 600;

export type ReleaseListPage = ListPage<Section<Release>>;

/** Every release by package and line, highest first. The one folded section lists the marker tags of all lines. */
export function getReleaseListPages(site: SiteHistory): ReleaseListPage[] {
  const { index, urls } = site;
  const lines = [...getReleaseGroups(site).latest].flatMap(({ series }) => index.getSeriesLines(series).toReversed());
  const sections: Section<Release>[] = [
    ...lines.map(({ name, releases }) => ({
      id: name,
      heading: name,
      entries: releases.toReversed(),
    })),
    {
      id: 'markers',
      heading: 'Markers',
      folded: true,
      entries: index.releases.filter(({ marker, aliasOf }) => marker && aliasOf === null).reverse(),
    },
  ];
  return paginateList({ title: 'Releases', url: urls.to('releases/') }, sections, () => 1, RELEASES_PER_PAGE);
}
