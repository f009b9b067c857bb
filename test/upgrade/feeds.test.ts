import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { specialCharacters } from '../../scripts/sample/named-changes.ts';
import { runCli } from '../support/cli.ts';
import { useBrowser } from '../support/browser-page.ts';
import { formatNoteBlock, Repo, createTempDirectory } from '../support/repo.ts';
import { getSampleSite } from '../support/sample-site.ts';
import { listSiteFiles, listSitePages } from '../support/site-files.ts';

const openPage = useBrowser();

/** Returns a function that parses a file with the browser's XML parser, and entry content with its HTML parser. */
async function createXmlReader(siteDirectory: string) {
  const page = await openPage('404.html');
  return (file: string) =>
    page.evaluate(
      (xml) => {
        const document = new DOMParser().parseFromString(xml, 'application/xml');
        const parserError = document.querySelector('parsererror');
        if (parserError) throw new Error(parserError.textContent);
        const entries = [...document.querySelectorAll('entry')].map((entry) => {
          const getField = (name: string) => entry.querySelector(name)!.textContent;
          const { body } = new DOMParser().parseFromString(getField('content'), 'text/html');
          const links = [entry.querySelector('link')!, ...body.querySelectorAll('a')].map((a) =>
            a.getAttribute('href')!,
          );
          return {
            id: getField('id'),
            title: getField('title'),
            updated: getField('updated'),
            text: body.textContent,
            links,
          };
        });
        return { entries, urls: [...document.querySelectorAll('loc')].map(({ textContent }) => textContent) };
      },
      readFileSync(join(siteDirectory, file), 'utf8'),
    );
}

const getEntryTags = ({ entries }: { entries: { title: string }[] }) =>
  entries.map(({ title }) => title.split(' ').at(-1));

test('every feed is well formed, newest first, with absolute links and without markers', async () => {
  const { directory } = await getSampleSite();
  const readXml = await createXmlReader(directory);
  const feeds = listSiteFiles(directory).filter((file) => file.startsWith('feeds'));
  expect(feeds).toHaveLength(2 + 3 + 9);
  for (const file of feeds) {
    const { entries } = await readXml(file);
    const dates = entries.map(({ updated }) => updated);
    expect(dates, file).toEqual(dates.toSorted().reverse());
    expect(new Set(entries.map(({ id }) => id)).size, file).toBe(entries.length);
    expect(entries.flatMap(({ links }) => links).filter((link) => !link.startsWith('https://'))).toEqual([]);
    expect(getEntryTags({ entries })).not.toContain('v1.2.0-alpha.0');
  }
});

test('each feed contains only its own entries, with literal text', async () => {
  const readXml = await createXmlReader((await getSampleSite()).directory);
  expect(getEntryTags(await readXml('feeds/releases.xml')).slice(0, 2)).toEqual(['v1.1.3', 'v1.2.1']);
  expect(getEntryTags(await readXml('feeds/lines/1.2.xml'))).toEqual([
    'v1.2.1',
    'v1.2.0',
    'v1.2.0-rc.1',
    'v1.2.0-beta.1',
  ]);
  expect(getEntryTags(await readXml('feeds/urgent.xml')).sort()).toEqual(['v1.0.2', 'v1.1.0', 'v1.1.1', 'v1.2.0']);
  const cli = (await readXml('feeds/sigs/cli.xml')).entries.map(({ text }) => text).join();
  expect(cli).toContain(specialCharacters.note);
  expect(cli).not.toContain('Calendars named after places');
});

test('a feed marks entries whose SIG or kind is inferred', async () => {
  const { directory, repository } = await getSampleSite();
  const readXml = await createXmlReader(directory);
  const findMarkedPrs = async (file: string, markerPattern: RegExp) =>
    (await readXml(file)).entries.flatMap(({ text }) => [...text.matchAll(markerPattern)].map(([, pr]) => Number(pr)));
  const { stdout } = await runCli(['export', '--format', 'json'], { cwd: repository });
  const changes: { pr: number; sigSource: string; kindSource: string }[] = JSON.parse(stdout).changes;
  const sigFeeds = listSiteFiles(directory).filter((file) => file.startsWith('feeds/sigs'));
  for (const [source, markerPattern] of [
    ['sigSource', /#(\d+) \(SIG /g],
    ['kindSource', /#(\d+) \((?:SIG and )?kind inferred/g],
  ] as const) {
    const prs = (await Promise.all(sigFeeds.map((file) => findMarkedPrs(file, markerPattern)))).flat();
    expect(new Set(prs.map((pr) => changes.find((change) => change.pr === pr)![source]))).toEqual(
      new Set(['inferred']),
    );
  }
});

test('the sitemap lists every page but audits, markers, search and the 404 page', async () => {
  const { directory, site } = await getSampleSite();
  const pages = listSitePages(directory).filter((page) => !/^(audit|search|404|releases\/v1.2.0-alpha.0)/.test(page));
  const { urls } = await (await createXmlReader(directory))('sitemap.xml');
  expect(urls.sort()).toEqual(pages.map((page) => site + page.replace(/index\.html$/, '')).sort());
});

test('without --site feeds have relative links and there is no sitemap', async () => {
  const repo = new Repo();
  repo.commit('Start');
  repo.pr(1, 'Change 1', { body: formatNoteBlock('Ends ]]> twice ]]> with &amp;amp;.') });
  repo.tag('a&b@1.0.0');
  const directory = join(createTempDirectory(), 'site');
  const { status, stderr } = await runCli(['build', repo.path, '--out', directory]);
  expect(status, stderr).toBe(0);
  const [entry] = (await (await createXmlReader(directory))('feeds/releases.xml')).entries;
  expect(entry).toMatchObject({ title: 'widget a&b@1.0.0', id: expect.stringMatching(/^urn:mergebook:/) });
  expect(entry!.text).toContain('Ends ]]> twice ]]> with &amp;.');
  expect(entry!.links.filter((link) => !existsSync(join(directory, decodeURI(link), 'index.html')))).toEqual([]);
  expect(existsSync(join(directory, 'sitemap.xml'))).toBe(false);
});
