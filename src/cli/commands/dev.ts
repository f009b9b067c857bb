import { once } from 'node:events';
import { createServer } from 'node:net';
import { startContentBuild } from '../../integration/content-build.ts';
import type { IntegrationSetup } from '../../integration/setup.ts';
import { UsageError } from '../../model/errors.ts';
import type { SummaryReporter } from '../../pipeline/summary-reporter.ts';
import { loadConfig, type ConfigFlags } from '../../sources/config/load-config.ts';
import { startAstroDev } from '../astro/astro-project.ts';
import { acquireProjectDirectory, createContentJob } from '../astro/project-cache.ts';
import { listen, LOOPBACK, printServerUrl } from '../listen.ts';
import { getBasePath } from '../output/base-path.ts';

export type DevFlags = ConfigFlags & { port?: number };

/** Fails early if the requested port is in use, where Astro would silently take another. */
async function findFreePort(requestedPort: number | undefined): Promise<number> {
  const probe = createServer();
  const port = await listen(probe, requestedPort ?? 'default');
  await once(probe.close(), 'close');
  return port;
}

/** Runs Astro's dev server until the process is stopped. */
export async function serveDevSite(flags: DevFlags, reporter: SummaryReporter): Promise<void> {
  const config = await loadConfig(flags, reporter);
  if (config.sources.includes('-')) {
    throw new UsageError(
      'dev reads its sources again after an edit to a map. Save standard input to a file, and name that.',
    );
  }
  const requestedPort = await findFreePort(flags.port);
  const root = acquireProjectDirectory(config);
  const job = createContentJob(root, config, true);
  const runningBuild = startContentBuild(job, reporter);
  const setup: IntegrationSetup = { job, routePrefix: '', reporter, isStandalone: true };

  // Awaited before Astro starts, because it would log an error with a stack trace.
  await runningBuild.merges;
  const port = await startAstroDev(root, { host: LOOPBACK, port: requestedPort }, async ({ isRestart }) =>
    isRestart ? { ...setup, job: { ...job, config: await loadConfig(flags, reporter) } } : { ...setup, runningBuild },
  );
  printServerUrl(`http://${LOOPBACK}:${port}${getBasePath(config)}`);
}
