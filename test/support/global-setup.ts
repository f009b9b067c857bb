import { once } from 'node:events';
import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { runCli } from './cli.ts';
import { installFromGitUrl } from './install-package.ts';

export interface SharedFixtures {
  chromium: string;
  /** A directory whose `node_modules` has mergebook, installed from a git URL. */
  gitInstall: string;
  sampleSite: { url: string; base: string; site: string; directory: string; repository: string };
}

declare module 'vitest' {
  interface ProvidedContext {
    sharedUrl: string;
  }
}

const cleanupCallbacks: (() => Promise<void>)[] = [];

async function createFixtureDirectory(name: string) {
  const directory = await realpath(await mkdtemp(join(tmpdir(), `mergebook-${name}-`)));
  cleanupCallbacks.push(() => rm(directory, { recursive: true, force: true }));
  return directory;
}

async function buildSampleSite() {
  const { createSampleRepository } = await import('../../scripts/sample/make-sample.ts');
  const { serveSite } = await import('../../src/cli/serve-site.ts');
  const tempDirectory = await createFixtureDirectory('sample');
  const [repository, directory] = [join(tempDirectory, 'repository'), join(tempDirectory, 'site')];
  const base = '/notes/';
  const site = `https://pages.example.org${base}`;

  await createSampleRepository(repository);
  const { status, stderr } = await runCli(['build', '--out', directory, '--site', site], { cwd: repository });
  if (status !== 0) throw new Error(`The sample did not build:\n${stderr}`);
  const { url, close } = await serveSite(directory, { base });
  cleanupCallbacks.unshift(close);
  return { url, base, site, directory, repository };
}

const fixtureFactories: { [Name in keyof SharedFixtures]: () => Promise<SharedFixtures[Name]> } = {
  chromium: async () => (await import('./chromium.ts')).ensureChromium(),
  gitInstall: async () => installFromGitUrl(await createFixtureDirectory('install')),
  sampleSite: buildSampleSite,
};

/** Starts a loopback server that provides shared fixtures, because each test file runs in its own process. */
export default async function setUp(project: TestProject) {
  // The tests spawn the CLI hundreds of times, so share a compile cache. It is not removed: workers write to it on
  // exit, which may be after teardown.
  process.env.NODE_COMPILE_CACHE = join(project.config.root, 'node_modules', '.cache', 'compiled-for-tests');
  // Every build keeps its generated MDX in the cache, which must not be the user's.
  const cacheDirectory = (process.env.MERGEBOOK_CACHE = await mkdtemp(join(tmpdir(), 'mergebook-test-cache-')));

  const fixtureCache = new Map<string, Promise<unknown>>();
  const server = createServer((request, response) => {
    const name = request.url!.slice(1) as keyof SharedFixtures;
    if (!Object.hasOwn(fixtureFactories, name)) return void response.writeHead(404).end();
    if (!fixtureCache.has(name)) fixtureCache.set(name, fixtureFactories[name]());
    fixtureCache.get(name)!.then(
      (value) => response.end(JSON.stringify(value)),
      (error) => response.writeHead(500).end(String(error)),
    );
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  project.provide('sharedUrl', `http://127.0.0.1:${(server.address() as AddressInfo).port}`);

  const resetFixtures = async () => {
    fixtureCache.clear();
    for (const cleanup of cleanupCallbacks.splice(0)) await cleanup();
  };
  project.onTestsRerun(resetFixtures);
  return async () => {
    server.close().closeAllConnections();
    await resetFixtures();
    await rm(cacheDirectory, { recursive: true, force: true });
  };
}
