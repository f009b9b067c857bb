// The build script: it reads the history, writes each merge to content/merges/ as MDX, builds the search index, and
// writes a share of the change pages.
// `startContentBuild` runs it as a child process, so that Astro bundles and renders on another core meanwhile.
import { on } from 'node:events';
import { writeHistoryFile } from '../src/exporters/history-file.ts';
import { writeMerges } from '../src/exporters/mdx/write-merges.ts';
import { checkHighlights } from '../src/integration/check-highlights.ts';
import type { ContentJob, ContentMessage, SearchIndexRequest } from '../src/integration/content-build.ts';
import { readSearchTexts } from '../src/integration/read-search-texts.ts';
import {
  generateChangePages,
  getShareBoundary,
  writeChangePages,
  type ChangePageTarget,
} from '../src/integration/write-change-pages.ts';
import { serializeError } from '../src/model/errors.ts';
import type { Reporter } from '../src/model/reporter.ts';
import { readHistory } from '../src/pipeline/read-history.ts';
import { formatHistoryCounts } from '../src/pipeline/summary-reporter.ts';
import { writeSearchIndex } from '../src/search/writer/write-search-index.ts';
import { createSiteHistory } from '../src/site/site.ts';
import { createSiteUrls } from '../src/site/urls.ts';

/** Bounds the memory for pages that are rendered while Astro has not yet written their layout. */
const MAX_PRERENDERED_CHANGES = 20_000;

/** Resolves once the message is flushed, which a synchronous stage would otherwise delay. */
const send = (message: ContentMessage): Promise<unknown> => new Promise((resolve) => process.send?.(message, resolve));

const forward =
  (method: keyof Reporter) =>
  (...args: string[]): void =>
    void send({ type: 'report', method, args });

const reporter: Reporter = {
  stage: forward('stage'),
  progress: forward('progress'),
  warn: forward('warn'),
  skip: forward('skip'),
  hint: forward('hint'),
};

// eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- @types/node declares it as an interface.
const inbox = on(process, 'message');
const receive = async (): Promise<unknown> => ((await inbox.next()).value as unknown[])[0];

async function buildContent(): Promise<void> {
  const { config, includeUnpushed, historyFile, mergesDirectory } = (await receive()) as ContentJob;
  const history = await readHistory(config, reporter, { includeUnpushed });
  await checkHighlights(config.content, history.releases, reporter);
  writeHistoryFile(historyFile, history);
  await send({ type: 'history', summary: { name: history.project.name, counts: formatHistoryCounts(history) } });

  writeMerges(history, mergesDirectory, reporter);
  await send({ type: 'merges' });

  const { base, directory, sharesChangePages } = (await receive()) as SearchIndexRequest;
  const urls = createSiteUrls(base, history);
  await writeSearchIndex(history, urls, directory, await readSearchTexts(config.content, urls));
  await send({ type: 'search-index' });
  if (!sharesChangePages) return;

  const share = history.changes.slice(getShareBoundary(history.changes));
  const site = createSiteHistory(history, base);
  // The MDX files have the descriptions by now.
  history.bodies.clear();
  const prerendered = [...generateChangePages(site, share.slice(0, MAX_PRERENDERED_CHANGES), mergesDirectory)];
  const remaining = generateChangePages(site, share.slice(MAX_PRERENDERED_CHANGES), mergesDirectory);
  const target = (await receive()) as ChangePageTarget;
  await send({
    type: 'change-pages',
    keptPaths: [prerendered, remaining].flatMap((pages) => writeChangePages(pages, target)),
  });
}

// The parent may be killed, and nothing may keep writing to its directories.
process.on('disconnect', () => process.exit(1));

await buildContent().catch((error: unknown) => send({ type: 'error', error: serializeError(error) }));
process.exit(0);
