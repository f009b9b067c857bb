import type { HookParameters } from 'astro';
import type { SummaryReporter } from '../pipeline/summary-reporter.ts';
import type { ContentBuild, ContentJob } from './content-build.ts';

/** What differs between a host's Astro project and the one that the `mergebook` command creates. */
export interface IntegrationSetup {
  job: ContentJob;
  /** Set if the caller has started `job` already, so that it runs while Astro loads. */
  runningBuild?: ContentBuild;
  /** Without leading or trailing slash. */
  routePrefix: string;
  reporter: SummaryReporter;
  /** If true, the configuration's `site` sets Astro's `site` and `base`, and the caller prints a build's summary. */
  isStandalone: boolean;
  /** The previous build's output, if there is one. `keepFiles` receives the paths that are up to date in it. */
  published?: { directory: string; keepFiles: (paths: string[]) => void } | undefined;
}

/** Called each time that Astro loads its configuration. */
export type SetupResolver = (astro: HookParameters<'astro:config:setup'>) => Promise<IntegrationSetup>;
