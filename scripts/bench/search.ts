import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import type { Socket } from 'node:net';
import { loadavg, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { chromium } from 'playwright-core';
import { MergebookError } from '../../src/model/errors.ts';
import { readBasePath } from '../../src/cli/output/base-path.ts';
import { onExit } from '../../src/process/lifetime.ts';
import { serveSite, type ServeOptions } from '../../src/cli/serve-site.ts';
import { SeededRandom } from './generator/seeded-random.ts';
import { runScript, parsePositiveInteger } from './run-script.ts';
import { compareCost, compareRanking, type ColdSearchCase, type SearchPageUrls } from './search/compare.ts';
import { sampleKnownItems, NOTE_QUERY_KINDS, type KnownItem } from './search/known-items.ts';
import { readSiteData } from './search/site-data.ts';
import { buildStockPagefindSite } from './search/stock-pagefind.ts';

interface Options {
  queries: number;
  runs: number;
  seed: number;
  latency: number;
  word: string;
  browser: string;
  stock?: string;
}

function createColdSearchCases(
  items: KnownItem[],
  filters: Record<string, string>,
  { runs, word }: Options,
): ColdSearchCase[] {
  const takeQueries = (candidates: KnownItem[]): ColdSearchCase['queries'] =>
    candidates.slice(0, runs).map(({ text }) => ({ q: text }));
  const repeatQuery = (query: Record<string, string>): ColdSearchCase['queries'] =>
    Array.from({ length: runs }, () => query);
  const goals = { search: 0.5, bytes: 0.5 };
  return [
    { name: 'An identifier', queries: takeQueries(items.filter(({ maxRank }) => maxRank === 1)), goals },
    {
      name: 'Words of a note',
      queries: takeQueries(items.filter(({ kind }) => NOTE_QUERY_KINDS.includes(kind))),
      goals,
    },
    { name: `"${word}"`, queries: repeatQuery({ q: word }), goals },
    { name: `"${word}" with filters`, queries: repeatQuery({ q: word, ...filters }), goals: { search: 0.25 } },
    {
      name: 'The same, stock counting',
      queries: repeatQuery({ q: word, ...filters, counts: '1' }),
      goals: { search: 0.25 },
    },
  ];
}

function createTempDirectory(): string {
  const directory = mkdtempSync(join(tmpdir(), 'mergebook-stock-'));
  onExit(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

async function benchmarkSearch(siteDirectory: string, options: Options): Promise<void> {
  const base = readBasePath(siteDirectory);
  if (!existsSync(options.browser))
    throw new MergebookError(`${options.browser} does not exist. Set --browser to a Chromium executable.`);
  const [load = 0] = loadavg();
  const stockDirectory = options.stock ? resolve(options.stock) : createTempDirectory();
  const sockets = new Set<Socket>();
  const serveOptions: ServeOptions = {
    base,
    latency: options.latency,
    intercept: ({ socket }) => {
      sockets.add(socket);
      return false;
    },
  };
  const siteServer = await serveSite(siteDirectory, serveOptions);
  const data = await readSiteData(siteDirectory, siteServer.url);
  console.error('Indexing the pages with stock Pagefind');
  if (!existsSync(join(stockDirectory, 'index.html')))
    await buildStockPagefindSite(siteDirectory, base, data, stockDirectory);

  const stockServer = await serveSite(stockDirectory, serveOptions);
  const searchPageUrls: SearchPageUrls = [`${siteServer.url}search/`, stockServer.url];
  const items = sampleKnownItems(data, options.queries, new SeededRandom(options.seed));
  const browser = await chromium.launch({ executablePath: options.browser });
  try {
    console.log(
      `Chromium ${browser.version()}, seed ${options.seed}, latency ${options.latency} ms, load ${load.toFixed(1)} at the start.\n`,
    );
    console.log(
      await compareCost(browser, searchPageUrls, createColdSearchCases(items, data.commonFilters, options), sockets),
      '\n',
    );
    console.log(await compareRanking(browser, searchPageUrls, items));
  } finally {
    await Promise.all([browser.close(), siteServer.close(), stockServer.close()]);
  }
}

await runScript(() =>
  new Command('search')
    .description("Benchmarks a built site's search in a browser, against stock Pagefind over the same pages.")
    .argument('<site>', 'the directory of a built site')
    .option('--queries <count>', 'known-item queries', (text) => parsePositiveInteger('--queries', text), 300)
    .option('--runs <count>', 'cold searches of each kind', (text) => parsePositiveInteger('--runs', text), 11)
    .option('--seed <number>', 'random seed for query sampling', (text) => parsePositiveInteger('--seed', text), 1)
    .option(
      '--latency <ms>',
      'simulated network latency per request',
      (text) => parsePositiveInteger('--latency', text),
      0,
    )
    .option('--word <word>', 'a common word', 'fix')
    .option('--browser <file>', 'path of the Chromium executable', process.env['CHROME_PATH'] ?? '/usr/bin/chromium')
    .option('--stock <directory>', 'cache directory for the stock Pagefind index')
    .action(benchmarkSearch)
    .parseAsync(),
);
