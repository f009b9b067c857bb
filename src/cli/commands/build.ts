import type { Config } from '../../config/schema.ts';
import { startContentBuild } from '../../integration/content-build.ts';
import { formatCount } from '../../model/format.ts';
import type { SummaryReporter } from '../../pipeline/summary-reporter.ts';
import { runAstroBuild } from '../astro/astro-project.ts';
import { acquireProjectDirectory, createContentJob } from '../astro/project-cache.ts';
import { getBasePath, writeBasePath } from '../output/base-path.ts';
import { formatSize, getSizeWarning, measureSite } from '../output/measure-site.ts';
import { stageOutput } from '../output/stage-output.ts';
import { formatElapsed } from '../terminal-output.ts';

export interface BuildFlags {
  out: string;
  includeUnpushed?: boolean;
}

export async function buildSite(config: Config, flags: BuildFlags, reporter: SummaryReporter): Promise<void> {
  const startedAt = performance.now();
  const staging = stageOutput(flags.out, 'site', config);
  const job = createContentJob(acquireProjectDirectory(config), config, flags.includeUnpushed ?? false);
  const runningBuild = startContentBuild(job, reporter);
  const setup = {
    job,
    runningBuild,
    routePrefix: '',
    reporter,
    isStandalone: true,
    published: staging.published,
  };
  // The build script's stages are awaited here too, so that its error is reported without Astro's wrapping.
  const [{ name, counts }] = await Promise.all([
    runningBuild.history,
    runningBuild.searchIndex,
    runAstroBuild(staging.workDirectory, staging.directory, () => Promise.resolve(setup)),
  ]);

  reporter.stage('Publishing');
  writeBasePath(staging.directory, getBasePath(config));
  const { pages, bytes } = measureSite(flags.out, staging.publish());
  const sizeWarning = getSizeWarning(bytes);
  if (sizeWarning) reporter.warn(sizeWarning);
  reporter.summarize([
    `Built ${name} in ${formatElapsed(startedAt)}: ${formatCount(pages, 'page')}, ${formatSize(bytes)}, in ${flags.out}`,
    counts,
  ]);
}
