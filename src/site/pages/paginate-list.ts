import { getPageUrl } from '../urls.ts';
import { paginate, type Section, type Slice } from './paginate.ts';

/** One page of a list of sections. */
export interface ListPage<S extends Section<unknown> = Section<unknown>> {
  /** With the page number, from page 2 on. */
  title: string;
  url: string;
  firstPageUrl: string;
  /** Starts at 1. */
  number: number;
  slices: Slice<S, S['entries'][number]>[];
  /** The slices of every page of the list. */
  allPages: Slice<S, S['entries'][number]>[][];
}

export function paginateList<S extends Section<unknown>>(
  { title, url }: { title: string; url: string },
  sections: S[],
  getWeight: (entry: S['entries'][number]) => number,
  maxWeight: number,
): ListPage<S>[] {
  const allPages = paginate(sections, getWeight, maxWeight);
  return allPages.map((slices, index) => ({
    title: index === 0 ? title : `${title}, page ${index + 1}`,
    url: getPageUrl(url, index + 1),
    firstPageUrl: url,
    number: index + 1,
    slices,
    allPages,
  }));
}

/** The URL at which a section starts. Undefined if the section is empty. */
export function getSectionUrl({ allPages, firstPageUrl }: ListPage, sectionId: string): string | undefined {
  const index = allPages.findIndex((slices) => slices.some(({ section }) => section.id === sectionId));
  return index < 0
    ? undefined
    : `${getPageUrl(firstPageUrl, index + 1)}#${encodeURIComponent(sectionId.toWellFormed())}`;
}
