import type { Socket } from 'node:net';
import type { Browser } from 'playwright-core';
import { formatTable } from '../report.ts';
import { getMedian } from '../summarize.ts';
import { NOTE_QUERY_KINDS, TITLE_QUERY_KIND, TYPO_QUERY_KIND, type KnownItem } from './known-items.ts';
import { measureColdSearch, getResultUrls, type SearchCost } from './measure-search.ts';

/** The search page URLs of the site and of stock Pagefind. */
export type SearchPageUrls = [ours: string, stock: string];

const formatGoalStatus = (isMet: boolean): string => (isMet ? 'met' : 'missed');

/** Returns a table of each search page's success rate on `items`, followed by the queries that mergebook missed. */
export async function compareRanking(
  browser: Browser,
  searchPageUrls: SearchPageUrls,
  items: KnownItem[],
): Promise<string> {
  const hitsByPage: Set<KnownItem>[] = [];
  for (const url of searchPageUrls) {
    const page = await browser.newPage();
    await page.goto(url, { waitUntil: 'networkidle' });
    const hits = new Set<KnownItem>();
    for (const item of items) {
      if ((await getResultUrls(page, item.text)).slice(0, item.maxRank).some((link) => item.expectedUrls.has(link)))
        hits.add(item);
    }
    hitsByPage.push(hits);
    await page.close();
  }
  const buildRow = (name: string, group: KnownItem[], goal?: number): string[] => {
    const percentages = hitsByPage.map((hits) => (100 * group.filter((item) => hits.has(item)).length) / group.length);
    const goalCells = goal ? [`${goal}%`, formatGoalStatus((percentages[0] ?? 0) >= goal)] : [];
    return [name, String(group.length), ...percentages.map((percentage) => `${percentage.toFixed(1)}%`), ...goalCells];
  };
  const buildSection = (name: string, group: KnownItem[], goal: number): string[][] =>
    group.length === 0
      ? []
      : [
          buildRow(name, group, goal),
          ...[...Map.groupBy(group, ({ kind }) => `- ${kind}`)].map((kind) => buildRow(...kind)),
        ];
  const titles = items.filter(({ kind }) => kind === TITLE_QUERY_KIND);
  const typos = items.filter(({ kind }) => kind === TYPO_QUERY_KIND);
  const misses = items.filter((item) => !hitsByPage[0]?.has(item));
  return [
    formatTable(
      ['Known items', 'Queries', 'mergebook', 'Stock', 'At least', 'Verdict'],
      [
        ...buildSection(
          'Identifiers, first',
          items.filter(({ maxRank }) => maxRank === 1),
          100,
        ),
        ...buildSection(
          'Notes, in the top five',
          items.filter(({ kind }) => NOTE_QUERY_KINDS.includes(kind)),
          95,
        ),
        ...(titles.length > 0 ? [buildRow(TITLE_QUERY_KIND, titles)] : []),
        ...(typos.length > 0 ? [buildRow(TYPO_QUERY_KIND, typos, 90)] : []),
      ],
    ),
    ...misses.map(
      ({ kind, text, expectedUrls }) => `Missed: ${text} (${kind}), for ${[...expectedUrls][0] ?? 'nothing'}`,
    ),
  ].join('\n');
}

export interface ColdSearchCase {
  name: string;
  queries: Record<string, string>[];
  /** Upper limits, as ratios to stock Pagefind's cost. */
  goals: Partial<SearchCost>;
}

const METRICS = [
  ['search', 'time', 'ms', 1],
  ['page', 'time with the page', 'ms', 1],
  ['bytes', 'bytes with the page', 'kB', 1000],
] as const;

/** Returns a table of median costs. Runs are interleaved, so that load changes affect both pages equally. */
export async function compareCost(
  browser: Browser,
  searchPageUrls: SearchPageUrls,
  cases: ColdSearchCase[],
  sockets: Set<Socket>,
): Promise<string> {
  const rows: string[][] = [];
  for (const { name, queries, goals } of cases.filter((searchCase) => searchCase.queries.length > 0)) {
    const costs: SearchCost[][] = [[], []];
    for (const query of queries) {
      for (const [index, url] of searchPageUrls.entries()) {
        costs[index]?.push(
          await measureColdSearch(browser, `${url}?${new URLSearchParams(query).toString()}`, sockets),
        );
      }
    }
    for (const [metric, label, unit, divisor] of METRICS) {
      const [ours = NaN, stock = NaN] = costs.map((list) => getMedian(list.map((cost) => cost[metric])) / divisor);
      const goal = goals[metric];
      const goalCells = goal ? [goal.toFixed(2), formatGoalStatus(ours / stock <= goal)] : [];
      rows.push([
        `${name}: ${label}`,
        `${ours.toFixed(0)} ${unit}`,
        `${stock.toFixed(0)} ${unit}`,
        (ours / stock).toFixed(2),
        ...goalCells,
      ]);
    }
  }
  return formatTable(['Cold search', 'mergebook', 'Stock', 'Ratio', 'At most', 'Verdict'], rows);
}
