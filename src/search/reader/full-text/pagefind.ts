// The only module that uses Pagefind's browser API. It depends on three undocumented behaviours of Pagefind 1.6.0, which
// pagefind.test.ts pins: the names of the startup files, `words` in a result, and the retry of a failed chunk.
import { PAGEFIND_DIRECTORY, PAGEFIND_WASM_FILE, type IndexedCorpus } from '../../format.ts';

interface PagefindInstance {
  preload(term: string): Promise<unknown>;
  search(term: string): Promise<{ results: { id: string; words: number[] }[] }>;
}
export interface PagefindModule {
  createInstance(options: { basePath: string; noWorker: boolean; metaCacheTag: string }): PagefindInstance;
}

/** The operations that differ between a browser and Node. */
export interface PagefindLoader {
  importModule: (url: string) => Promise<PagefindModule>;
  /** Starts a request that a later `fetch(url)` reuses. */
  preloadFile: (url: string) => void;
}

export const browserLoader: PagefindLoader = {
  importModule: (url) => import(/* @vite-ignore */ url) as Promise<PagefindModule>,
  preloadFile(href) {
    const link = Object.assign(document.createElement('link'), { rel: 'preload', as: 'fetch', crossOrigin: '', href });
    document.head.append(link);
  },
};

const POLL_INTERVAL_MS = 2;
/** Far more microtasks than a Pagefind call takes when it makes no request. */
const MAX_MICROTASK_COUNT = 200;
let failedImportCount = 0;

/** Polls `instance`: a call made during initialization sleeps in 50 ms steps, but a later call returns immediately. */
function waitUntilReady(instance: PagefindInstance): Promise<unknown> {
  let timer: ReturnType<typeof setInterval>;
  return new Promise((resolve, reject) => {
    timer = setInterval(() => void instance.preload('').then(resolve, reject), POLL_INTERVAL_MS);
  }).finally(() => clearInterval(timer));
}

/** Rejects before the event loop can deliver any response, so it wins a race against every call that makes a request. */
async function rejectAfterMicrotasks(): Promise<never> {
  for (let count = 0; count < MAX_MICROTASK_COUNT; count++) await Promise.resolve();
  throw new Error("Failed to load a chunk of Pagefind's index");
}

/** Wraps Pagefind to look up the corpus positions of a term. */
export class Pagefind {
  private readonly instance: PagefindInstance;
  private readonly corpusId: string;

  private constructor(instance: PagefindInstance, corpusId: string) {
    this.instance = instance;
    this.corpusId = corpusId;
  }

  static async start(base: string, corpus: Promise<IndexedCorpus>, loader: PagefindLoader): Promise<Pagefind> {
    const basePath = `${base}${PAGEFIND_DIRECTORY}/`;
    // Pagefind would request its script, its entry file, and then its metadata and WebAssembly in three round trips.
    loader.preloadFile(basePath + PAGEFIND_WASM_FILE);
    const [module, corpusId] = await Promise.all([
      // Browsers cache a failed import by URL, so each retry adds a query string.
      loader
        .importModule(`${basePath}pagefind.js${failedImportCount > 0 ? `?${failedImportCount}` : ''}`)
        .catch((error: unknown) => {
          failedImportCount++;
          throw error;
        }),
      corpus.then(({ id, metaFile }) => {
        loader.preloadFile(`${basePath}pagefind-entry.json?ts=${id}`);
        loader.preloadFile(basePath + metaFile);
        return id;
      }),
    ]);
    // A search takes a few milliseconds, less than starting a worker and copying its results.
    const instance = module.createInstance({ basePath, noWorker: true, metaCacheTag: corpusId });
    await waitUntilReady(instance);
    return new Pagefind(instance, corpusId);
  }

  async preload(terms: string[]): Promise<void> {
    await this.instance.preload(terms.join(' '));
  }

  /** Returns the corpus positions of `term` in ascending order. */
  async findPositions(term: string): Promise<number[]> {
    // Pagefind treats a chunk that failed to load as empty, and requests it again on the next call. So a search that
    // makes a request right after its own preload is missing a chunk.
    await this.instance.preload(term);
    const [page] = (await Promise.race([this.instance.search(term), rejectAfterMicrotasks()])).results;
    if (page && page.id !== this.corpusId)
      throw new Error(`Stale search index: expected corpus ${this.corpusId}, got ${page.id}`);
    return page?.words ?? [];
  }
}
