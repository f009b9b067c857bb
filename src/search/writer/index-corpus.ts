// The only module that depends on the layout of Pagefind's bundle and on its unstable chunk size option.
// ../reader/full-text/pagefind.test.ts pins both.
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import type { IndexedCorpus } from '../format.ts';
import { MergebookError } from '../../model/errors.ts';
import { runPagefind } from './run-pagefind.ts';

/** The files needed at query time. The others are Pagefind's UI and its copy of the page text. */
const RUNTIME_FILE_PATTERN = /^(?:index|pagefind\.js|pagefind-entry\.json|wasm\.en\.pagefind|.*\.pf_meta)$/;
/** Each query term loads one chunk. Pagefind's default of 20,000 positions gives 40 kB chunks. */
const POSITIONS_PER_CHUNK = 3000;

/** Indexes `html` as a single page with Pagefind, and writes the index to `outputDirectory`. */
export async function indexCorpus(html: string, outputDirectory: string): Promise<IndexedCorpus> {
  const workDirectory = join(outputDirectory, 'work');
  const bundleDirectory = join(workDirectory, 'pagefind');
  mkdirSync(workDirectory, { recursive: true });
  writeFileSync(join(workDirectory, 'index.html'), html);
  await runPagefind(workDirectory, ['--site', '.'], {
    PAGEFIND_UNSTABLE_INDEX_CHUNK_SIZE: String(POSITIONS_PER_CHUNK),
  });

  const [fragment] = existsSync(join(bundleDirectory, 'fragment'))
    ? readdirSync(join(bundleDirectory, 'fragment'))
    : [];
  const metaFile = fragment && readdirSync(bundleDirectory).find((name) => name.endsWith('.pf_meta'));
  if (!fragment || !metaFile)
    throw new MergebookError('Pagefind exited without writing the search index. The disk may be full.');
  for (const name of readdirSync(bundleDirectory))
    if (RUNTIME_FILE_PATTERN.test(name)) renameSync(join(bundleDirectory, name), join(outputDirectory, name));
  rmSync(workDirectory, { recursive: true });
  return { id: parse(fragment).name, metaFile };
}
