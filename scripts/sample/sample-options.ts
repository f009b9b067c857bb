import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { IntegrationOptions } from '../../src/config/options.ts';
import { PACKAGE_DIRECTORY } from '../../src/integration/package-directory.ts';
import { createSampleRepository } from './make-sample.ts';

/** Creates the sample repository, and returns the options that show it with the checkout's hand-written MDX. */
export async function getSampleOptions(): Promise<IntegrationOptions> {
  const directory = join(PACKAGE_DIRECTORY, 'node_modules', '.cache', 'mergebook-sample');
  await rm(directory, { recursive: true, force: true });
  await createSampleRepository(directory);
  return { sources: [directory], config: join(directory, 'mergebook.yaml'), content: 'content' };
}
