import type { Config } from '../../config/schema.ts';
import { MergebookError } from '../../model/errors.ts';
import { createWarningReporter } from '../../model/reporter.ts';
import { classifySources } from '../../pipeline/classify-sources.ts';
import { findNextVersion } from '../../pipeline/draft/find-next-version.ts';
import { resolveTarget } from '../../pipeline/draft/resolve-target.ts';
import { openSource } from '../../pipeline/open-source.ts';
import { stripControlCharacters, type SummaryReporter } from '../../pipeline/summary-reporter.ts';

export interface NextVersionOptions {
  to: string;
  package?: string;
}

/** Prints the next tag to standard output, and the reason to standard error. */
export async function printNextVersion(
  config: Config,
  options: NextVersionOptions,
  reporter: SummaryReporter,
): Promise<void> {
  const warningReporter = createWarningReporter(reporter);
  const source = classifySources(config.sources).repository ?? '.';
  const opened = await openSource(source, config, warningReporter, { includeUnpushed: true });
  const target = await resolveTarget(opened, options.to);
  const { tag, reason, unchangedSince, otherPackages } = await findNextVersion(
    opened,
    { target, packageName: options.package },
    config,
    warningReporter,
  );
  const advice =
    options.package === undefined && otherPackages.length > 0
      ? ` For another package, pass --package with one of: ${otherPackages.join(', ')}.`
      : '';
  if (unchangedSince)
    throw new MergebookError(`Nothing to release: ${options.to} has no changes since ${unchangedSince}.${advice}`);
  if (opened.published.tags.some(({ name }) => name === tag))
    reporter.warn(`${tag} already exists, at a later commit.`);
  console.error(stripControlCharacters(`${tag}: ${reason}.${advice}`));
  console.log(tag);
}
