import type { HistoryIndex } from '../../../history/history-index.ts';
import { markdownToPlainText } from '../../../markdown/plain-text.ts';
import type { Advisory } from '../../../model/advisory.ts';
import type { Project } from '../../../model/project.ts';
import type { Release } from '../../../model/release.ts';
import { normalizePageName, type FieldTexts, type SearchDocument } from '../../format.ts';
import type { IndexKey, ResultUrls, StandaloneEntry } from './entry.ts';

/** The plain text of the project's own MDX files. */
export interface HandWrittenTexts {
  releases: { tag: string; text: string }[];
  pages: { url: string; title: string; text: string }[];
}

/** The opening of a page ranks like a note, and the rest like a description. */
const MAX_OPENING_LENGTH = 400;
const MAX_PAGE_LENGTH = 100_000;

function splitPageText(text: string): Omit<FieldTexts, 'title'> {
  const end = text.length > MAX_OPENING_LENGTH ? text.lastIndexOf('. ', MAX_OPENING_LENGTH) + 1 : text.length;
  return { note: text.slice(0, end), description: text.slice(end, MAX_PAGE_LENGTH).trim() };
}

const createPageEntry = (document: SearchDocument, names: string[], date: string | null = null): StandaloneEntry => ({
  document,
  date,
  isPage: true,
  keys: names.map((name): IndexKey => ['page', normalizePageName(name)]),
});

/** Returns `name`, a tag or a line of `series`, with and without the `v` and series prefixes. */
function getVersionAliases(name: string, series: string): string[] {
  const version = name.slice(series.length).replace(/^v/i, '');
  return [name, version, `v${version}`, series + version, `${series}v${version}`];
}

function getReleaseNames(index: HistoryIndex, release: Release): string[] {
  const { tag, series, line, prerelease } = release;
  const aliases = getVersionAliases(tag, series);
  const lineAliases = index.getLine(release)?.primaryReleases.includes(release) ? getVersionAliases(line, series) : [];
  return [
    ...aliases,
    // 1.11.0 also matches 1.11. Every release of its line matches 1.11.x and 1.x.
    ...(prerelease ? [] : aliases.map((name) => name.replace(/(\.\d+)\.0$/, '$1'))),
    ...lineAliases.flatMap((name) => [`${name}.x`, `${name.replace(/\.\d+$/, '')}.x`]),
  ];
}

export function createReleaseEntries(
  index: HistoryIndex,
  urls: ResultUrls,
  handWritten: HandWrittenTexts,
): StandaloneEntry[] {
  const textsByTag = new Map(handWritten.releases.map(({ tag, text }) => [tag, text]));
  const releasesByAliasTarget = Map.groupBy(index.releases, ({ aliasOf }) => aliasOf);
  return (releasesByAliasTarget.get(null) ?? []).map((release) => {
    const { tag, date, prerelease, section } = release;
    const document = {
      url: urls.release(tag),
      subject: prerelease ? 'Prerelease' : 'Release',
      title: tag,
      ...splitPageText(`${textsByTag.get(tag) ?? ''} ${markdownToPlainText(section?.introduction ?? '')}`.trim()),
      ...(date !== null && { date: date.slice(0, 10) }),
    };
    const aliasTags = releasesByAliasTarget.get(tag)?.map((alias) => alias.tag) ?? [];
    return createPageEntry(document, [...getReleaseNames(index, release), ...aliasTags], date);
  });
}

export const createSigEntries = ({ sigs, facet }: Project, urls: ResultUrls): StandaloneEntry[] =>
  sigs.map(({ id, name, description }) =>
    createPageEntry(
      { url: urls.sig(id), subject: facet.singular, title: name, note: description ?? '', description: '' },
      ['', 'sig ', `${facet.singular} `].flatMap((prefix) => [prefix + id, prefix + name]),
    ),
  );

export const createHandWrittenEntries = ({ pages }: HandWrittenTexts): StandaloneEntry[] =>
  pages.map(({ url, title, text }) =>
    createPageEntry({ url, subject: 'Page', title, ...splitPageText(text) }, [title]),
  );

/** Omits an advisory that says nothing beyond its changes. */
export const createAdvisoryEntries = (advisories: Advisory[], urls: ResultUrls): StandaloneEntry[] =>
  advisories
    .filter(({ title, description, changes }) => title !== null || description !== null || changes.length === 0)
    .map(({ id, aliases, title, description, fixedIn }) =>
      createPageEntry(
        {
          url: `${urls.to('security/')}#${encodeURIComponent(id)}`,
          subject: 'Advisory',
          title: id,
          note: markdownToPlainText(title ?? ''),
          description: markdownToPlainText(description ?? '').slice(0, MAX_PAGE_LENGTH),
          releases: fixedIn.toReversed().join(', '),
          security: true,
        },
        [id, ...aliases],
      ),
    );
