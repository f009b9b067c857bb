import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { afterAll } from 'vitest';
import { writeSearchIndex } from '../../src/search/writer/write-search-index.ts';
import { serveSite } from '../../src/cli/serve-site.ts';
import { buildExcerpts } from '../../src/search/reader/excerpt.ts';
import { parseQuery } from '../../src/search/reader/query.ts';
import { Searcher, type SearchResult } from '../../src/search/reader/searcher.ts';
import type { Change } from '../../src/model/change.ts';
import type { HistoryWithBodies } from '../../src/model/history.ts';
import type { Release } from '../../src/model/release.ts';
import type { Facet } from '../../src/search/format.ts';
import type { HandWrittenTexts } from '../../src/search/writer/entries/page-entries.ts';
import { SiteUrls } from '../../src/site/urls.ts';
import { makeChange } from './change.ts';

export type SearchChangeFixture = Partial<Change> & { description?: string };

export function createHistoryFixture(
  fixtures: SearchChangeFixture[],
  releases: (string | (Partial<Release> & { tag: string }))[] = [],
): HistoryWithBodies {
  const changes = fixtures.map(({ description, ...fields }) => makeChange(fields));
  const getBody = (index: number) => ({
    description: fixtures[index]!.description ?? '',
    unattributed: '',
    shortened: false,
  });
  const release = {
    marker: false,
    previous: null,
    since: null,
    aliasOf: null,
    commit: null,
    date: null,
    changes: [],
    section: null,
  };
  return {
    project: {
      name: 'Widgets',
      description: null,
      forge: { type: 'github', url: 'https://git.example.org/acme/widgets' },
      facet: { singular: 'SIG', plural: 'SIGs' },
      packages: [],
      branches: [],
      sigs: [],
      kinds: [],
    },
    releases: releases
      .map((fields) => (typeof fields === 'string' ? { tag: fields } : fields))
      .map((fields) => {
        const [, series = '', version] = /^(.*@)?v?(\d+\.\d+)/.exec(fields.tag)!;
        return { ...release, series, line: series + version, prerelease: fields.tag.includes('-'), ...fields };
      }),
    unreleasedSection: null,
    advisories: [],
    changeIdsByCommit: new Map(),
    changes,
    bodies: new Map(changes.map(({ id }, index) => [id, getBody(index)])),
  };
}

export const writeTestIndex = (directory: string, history: HistoryWithBodies, handWritten?: HandWrittenTexts) =>
  writeSearchIndex(history, new SiteUrls('/', { tags: [], sigs: [] }), directory, handWritten);

/** Indexes `history` with Pagefind, serves it on loopback and queries it with the browser's `Searcher`. */
export async function createSearchFixture(
  directory: string,
  history: HistoryWithBodies,
  handWritten?: HandWrittenTexts,
) {
  await writeTestIndex(directory, history, handWritten);
  const [requestedPaths, preloadedPaths]: [string[], string[]] = [[], []];
  const { url, close } = await serveSite(directory, {
    intercept: (request) => (requestedPaths.push(request.url!), false),
  });
  const searcher = new Searcher(url, {
    importModule: (moduleUrl) => import(pathToFileURL(join(directory, new URL(moduleUrl).pathname)).href),
    preloadFile: (fileUrl) => void preloadedPaths.push(fileUrl.replace(url, '/')),
  });
  const searchAll = (query: string, extraParameters = ''): Promise<SearchResult[]> =>
    Array.fromAsync(
      searcher.search(parseQuery(new URLSearchParams(`q=${encodeURIComponent(query)}&${extraParameters}`))),
    );
  const search = async (query: string, extraParameters?: string) => (await searchAll(query, extraParameters)).at(-1)!;
  const findDocuments = async (query: string, extraParameters?: string) =>
    Promise.all(
      (await search(query, extraParameters)).hits.map(({ documentId }) => searcher.reader.loadDocument(documentId)),
    );
  return {
    close,
    requestedPaths,
    preloadedPaths,
    searchAll,
    search,
    findDocuments,
    /** Returns the PR number of each change, the title of each page and the text of each note without a change. */
    find: async (query: string, extraParameters?: string) =>
      (await findDocuments(query, extraParameters)).map(({ subject, title, note }) =>
        typeof subject === 'string' ? title || note : subject.pr,
      ),
    /** Returns the count of each option of `facet` that has results. */
    countOptions: async (facet: Facet, query: string, extraParameters?: string) => {
      const options = await (await search(query, extraParameters)).countOptions(facet);
      return Object.fromEntries(options.filter(({ count }) => count > 0).map(({ value, count }) => [value, count]));
    },
    /** Returns the excerpts of the first result, with highlights in brackets. */
    getExcerpts: async (query: string) => {
      const [hit] = (await search(query)).hits;
      return Object.values(buildExcerpts(await searcher.reader.loadDocument(hit!.documentId), hit!)).map((segments) =>
        segments.map(([text, isHighlighted]) => (isHighlighted ? `[${text}]` : text)).join(''),
      );
    },
  };
}

/** Like `createSearchFixture`, for all tests of a file. Call it at the top level. */
export async function useSearchFixture(history: HistoryWithBodies, handWritten?: HandWrittenTexts) {
  const directory = mkdtempSync(join(tmpdir(), 'mergebook-search-'));
  const site = await createSearchFixture(directory, history, handWritten);
  afterAll(async () => {
    await site.close();
    rmSync(directory, { recursive: true });
  });
  return site;
}

export const RESULTS_SELECTOR = 'ol[aria-label="Search results"]';

/** Waits for the search to finish, and returns the last path segment of each result's link. */
export async function getResultIds(page: Page) {
  await page.waitForSelector(`${RESULTS_SELECTOR}[aria-busy=false]`, { state: 'attached' });
  return page.$$eval(`${RESULTS_SELECTOR} > li > a:first-child`, (links) =>
    links.map((link) => (link as HTMLAnchorElement).pathname.split('/').at(-2)!),
  );
}
