import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCli } from './cli.ts';
import { createTempDirectory, writeFiles } from './repo.ts';

export const BASE = '/docs/';

/** Runs a build in a temporary directory that contains `files`. The site is for the path `BASE`. */
export async function buildTestSite(sources: string[], files: Record<string, string | Uint8Array> = {}) {
  const cwd = writeFiles(createTempDirectory(), files);
  const directory = join(cwd, 'dist');
  const result = await runCli(['build', ...sources, '--site', `https://example.org${BASE}`], { cwd });
  const html = (path: string) => readFileSync(join(directory, path, 'index.html'), 'utf8');
  return {
    ...result,
    cwd,
    directory,
    html,
    text: (path: string) =>
      html(path)
        .replace(/<[^>]+>/g, ' ')
        .replace(/\s+/g, ' '),
  };
}
