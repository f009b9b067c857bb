import { fork } from 'node:child_process';
import { join } from 'node:path';
import type { Config } from '../config/schema.ts';
import { deserializeError, MergebookError, type SerializedError } from '../model/errors.ts';
import type { Reporter } from '../model/reporter.ts';
import { getHeapFlags } from '../process/heap-flags.js';
import { omitStack } from './omit-stack.ts';
import { PACKAGE_DIRECTORY } from './package-directory.ts';
import type { ChangePageTarget } from './write-change-pages.ts';

/** The input of the build script. All paths are absolute. */
export interface ContentJob {
  config: Config;
  includeUnpushed: boolean;
  /** Its repository is the default source. */
  workingDirectory: string;
  historyFile: string;
  mergesDirectory: string;
}

export interface SearchIndexRequest {
  base: string;
  /** The directory that is served at `base`. */
  directory: string;
  /** If true, the script then waits for `writeChangePageShare`. */
  sharesChangePages?: boolean;
}

export interface HistorySummary {
  name: string;
  counts: string;
}

export type ContentMessage =
  | { type: 'report'; method: keyof Reporter; args: string[] }
  | { type: 'history'; summary: HistorySummary }
  | { type: 'merges' | 'search-index' }
  | { type: 'change-pages'; keptPaths: string[] }
  | { type: 'error'; error: SerializedError };

/** A running build script. Its stages finish in the order of these fields. */
export interface ContentBuild {
  /** Resolves when `historyFile` is written. */
  history: Promise<HistorySummary>;
  /** Resolves when `mergesDirectory` is up to date. */
  merges: Promise<void>;
  /** Resolves when the index that `requestSearchIndex` asked for is written. */
  searchIndex: Promise<void>;
  requestSearchIndex: (request: SearchIndexRequest) => void;
  /** Resolves with the paths that were up to date, once the script has written its share of the change pages. */
  writeChangePageShare: (target: ChangePageTarget) => Promise<string[]>;
  stop: () => void;
}

const BUILD_SCRIPT = join(PACKAGE_DIRECTORY, 'scripts', 'build-content.ts');
const TYPE_STRIPPING_FLAG = `--import=${new URL('../process/strip-types.js', import.meta.url).href}`;

export function startContentBuild(job: ContentJob, reporter: Reporter): ContentBuild {
  const child = fork(BUILD_SCRIPT, {
    cwd: job.workingDirectory,
    execArgv: [
      ...getHeapFlags(),
      ...process.execArgv.filter((flag) => /-size|heap|-prof/.test(flag)),
      TYPE_STRIPPING_FLAG,
    ],
    serialization: 'advanced',
  });
  const history = Promise.withResolvers<HistorySummary>();
  const stages = { merges: Promise.withResolvers<undefined>(), 'search-index': Promise.withResolvers<undefined>() };
  const changePages = Promise.withResolvers<string[]>();
  const allStages = [history, changePages, ...Object.values(stages)];
  // A caller awaits only the stages that it needs.
  for (const { promise } of allStages) promise.catch(() => undefined);
  const rejectPending = (error: Error): void => allStages.forEach(({ reject }) => reject(error));
  const stop = (): void => void child.kill();

  child.on('message', (message: ContentMessage) => {
    if (message.type === 'report') reporter[message.method](...(message.args as [string, string]));
    else if (message.type === 'history') history.resolve(message.summary);
    else if (message.type === 'change-pages') changePages.resolve(message.keptPaths);
    else if (message.type === 'error') rejectPending(omitStack(deserializeError(message.error)));
    else stages[message.type].resolve(undefined);
  });
  child.on('error', rejectPending).on('close', (status, signal) => {
    process.off('exit', stop);
    const cause = signal ? `was terminated by ${signal}` : `exited with status ${String(status)}`;
    rejectPending(new MergebookError(`The build script ${cause}. The machine may be out of memory.`));
  });
  process.once('exit', stop);
  child.send(job);

  return {
    history: history.promise,
    merges: stages.merges.promise,
    searchIndex: stages['search-index'].promise,
    // If the script has already exited, its stages are rejected with the cause.
    requestSearchIndex: (request) => void child.send(request, () => undefined),
    writeChangePageShare(target) {
      child.send(target, () => undefined);
      return changePages.promise;
    },
    stop,
  };
}
