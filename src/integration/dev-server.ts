import { existsSync, rmSync, unwatchFile, watchFile } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import type { HookParameters } from 'astro';
import serveStatic from 'serve-static';
import type { ViteDevServer } from 'vite';
import { INDEX_DIRECTORY } from '../search/format.ts';
import { CONFIG_NAMES } from '../sources/config/find-config.ts';
import type { ContentJob } from './content-build.ts';
import { LOADER_NAMES } from './loader-names.ts';
import { readHandWrittenContent } from './read-hand-written.ts';
import type { SiteSession } from './site-session.ts';
import { getVirtualModuleId, type VirtualModuleName } from './vite/virtual-modules.ts';

/** An editor's save or a git checkout causes several file events. */
const DEBOUNCE_MS = 50;
const POLL_INTERVAL_MS = 200;

/** The configuration files that were read or, if there was none, those that may be created. */
export function listConfigFiles({
  config: { configFile, otherConfigFiles = [] },
  workingDirectory,
}: ContentJob): string[] {
  return configFile ? [configFile, ...otherConfigFiles] : CONFIG_NAMES.map((name) => join(workingDirectory, name));
}

const getSearchDirectory = ({ settings }: SiteSession): string => join(dirname(settings.historyFile), 'search');

/** Runs the build script until the pages can be rendered. The search index is written in the background. */
export async function buildDevContent(session: SiteSession): Promise<void> {
  const build = session.getBuild();
  const { counts } = await build.history;
  await build.merges;
  const directory = getSearchDirectory(session);
  rmSync(directory, { recursive: true, force: true, maxRetries: 5 });
  build.requestSearchIndex({ base: session.settings.base, directory });
  session.searchIndex = build.searchIndex;
  // The revision is the cache key of the parsed history, which may outlive a restart of the server.
  session.settings = { ...session.settings, revision: Date.now() };
  session.setup.reporter.summarize([counts]);
}

function serveSearchIndex(server: ViteDevServer, session: SiteSession): void {
  const { routePrefix } = session.setup;
  const sendFile = serveStatic(join(getSearchDirectory(session), INDEX_DIRECTORY));
  // Astro's own middleware has removed `base` from the URL.
  server.middlewares.use(encodeURI(join('/', routePrefix, INDEX_DIRECTORY)), (request, response, next) => {
    session.searchIndex.then(() => void sendFile(request, response, next), next);
  });
}

function reloadPages(server: ViteDevServer, moduleNames: VirtualModuleName[]): void {
  for (const { moduleGraph } of Object.values(server.environments)) {
    for (const name of moduleNames) {
      const module = moduleGraph.getModuleById(getVirtualModuleId(name));
      if (module) moduleGraph.invalidateModule(module);
    }
  }
  server.ws.send({ type: 'full-reload' });
}

/** Vite's watcher misses the creation of a path outside the project's root, so missing paths are polled. */
function watchCreation({ watcher, httpServer }: ViteDevServer, paths: string[]): void {
  for (const path of paths.filter((candidate) => !existsSync(candidate))) {
    const onStat = (): void => {
      if (!existsSync(path)) return;
      unwatchFile(path, onStat);
      watcher.add(path).emit('add', path);
      watcher.emit('all', 'add', path);
    };
    watchFile(path, { interval: POLL_INTERVAL_MS, persistent: false }, onStat);
    httpServer?.once('close', () => unwatchFile(path, onStat));
  }
}

/** Calls `onChange` after changes at or under `paths`. Calls never overlap. */
function watchPaths({ watcher }: ViteDevServer, paths: string[], onChange: () => Promise<void> | void): void {
  let timer: NodeJS.Timeout | undefined;
  let previousCall = Promise.resolve();
  watcher.add(paths.filter((path) => existsSync(path))).on('all', (_, file) => {
    if (!paths.some((path) => (file + sep).startsWith(join(path, sep)))) return;
    clearTimeout(timer);
    timer = setTimeout(() => void (previousCall = previousCall.then(onChange)), DEBOUNCE_MS);
  });
}

/** Serves the search index, and reloads pages after edits that Vite does not track. */
export function configureDevServer(
  { server, refreshContent }: HookParameters<'astro:server:setup'>,
  session: SiteSession,
): void {
  const { job, reporter } = session.setup;
  const { content, css, logo, maps, advisories } = job.config;
  serveSearchIndex(server, session);
  watchCreation(server, [content, ...listConfigFiles(job)]);
  watchPaths(server, [...css, ...(logo ? [logo] : [])], () => reloadPages(server, []));

  // Vite tracks an MDX file's body. Only a new file or new front matter changes the virtual modules.
  const readSnapshot = (): Promise<string> => readHandWrittenContent(content).then(JSON.stringify, String);
  let snapshot = readSnapshot();
  watchPaths(server, [content], async () => {
    const previous = await snapshot;
    if (previous !== (await (snapshot = readSnapshot()))) reloadPages(server, ['hand-written', 'mdx']);
  });

  watchPaths(server, [...maps, ...advisories], async () => {
    try {
      session.stopBuild();
      await buildDevContent(session);
      await refreshContent?.({ loaders: Object.values(LOADER_NAMES), context: { settings: session.settings } });
      reloadPages(server, ['settings']);
    } catch (error) {
      reporter.warn(`${(error as Error).message}\nThe dev server still shows the previous history.`);
    }
  });
}
