import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AstroConfig, HookParameters } from 'astro';
import type { IntegrationOptions } from '../config/options.ts';
import { MergebookError } from '../model/errors.ts';
import { SummaryReporter } from '../pipeline/summary-reporter.ts';
import { resolveOptions } from '../sources/config/resolve-options.ts';
import type { IntegrationSetup } from './setup.ts';

function checkAstroConfig({ build, trailingSlash, integrations }: AstroConfig): void {
  if (build.format !== 'directory' || trailingSlash === 'never') {
    throw new MergebookError(
      `mergebook's URLs end in a slash. Set Astro's build.format to "directory", and trailingSlash to "ignore" or "always".`,
    );
  }
  // Two instances would share content/merges/ and the virtual modules.
  if (integrations.filter(({ name }) => name === 'mergebook').length > 1) {
    throw new MergebookError('mergebook() may be in "integrations" only once. Use one Astro project for each history.');
  }
}

/** The setup for `mergebook()` in a host's astro.config.mjs. */
export async function resolveHostSetup(
  options: IntegrationOptions,
  { config: astroConfig, command, logger }: HookParameters<'astro:config:setup'>,
): Promise<IntegrationSetup> {
  checkAstroConfig(astroConfig);
  const reporter = new SummaryReporter({
    stage: (name) => logger.info(name),
    warn: (text) => logger.warn(text),
    summarize: (lines) => logger.info(lines.join('\n')),
  });
  const root = fileURLToPath(astroConfig.root);
  const { config, includeUnpushed, routePrefix } = await resolveOptions(options, root, reporter);

  const mergesDirectory = join(root, 'content', 'merges');
  if (!existsSync(mergesDirectory)) {
    mkdirSync(mergesDirectory, { recursive: true });
    writeFileSync(join(mergesDirectory, '.gitignore'), '# mergebook rewrites the files in this directory.\n*\n');
  }
  return {
    job: {
      config,
      includeUnpushed: includeUnpushed || command !== 'build',
      workingDirectory: root,
      historyFile: fileURLToPath(new URL(`mergebook/${command}/history.jsonl`, astroConfig.cacheDir)),
      mergesDirectory,
    },
    routePrefix,
    reporter,
    isStandalone: false,
  };
}
