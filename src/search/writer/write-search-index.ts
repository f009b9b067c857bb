import { createHash } from 'node:crypto';
import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { constants, gzipSync } from 'node:zlib';
import { HistoryIndex } from '../../history/history-index.ts';
import type { HistoryWithBodies } from '../../model/history.ts';
import { omitAccounts } from '../../model/project.ts';
import { forEachWithYield } from '../../process/for-each-with-yield.ts';
import { INDEX_DIRECTORY, MANIFEST_FILE, PAGEFIND_DIRECTORY, SHARD_DIRECTORIES, type Manifest } from '../format.ts';
import { Corpus } from './corpus.ts';
import { createChangeEntries } from './entries/change-entries.ts';
import { getIndexedTexts, mergeEntriesByDate, type ResultUrls } from './entries/entry.ts';
import { createNoteEntries } from './entries/note-entries.ts';
import {
  createAdvisoryEntries,
  createHandWrittenEntries,
  createReleaseEntries,
  createSigEntries,
  type HandWrittenTexts,
} from './entries/page-entries.ts';
import { indexCorpus } from './index-corpus.ts';
import { writeIndexFiles, type IndexInput, type IndexSummary } from './index-files.ts';

const FILES_PER_YIELD = 30;
/** A third faster than the default level, for 3% more bytes. */
const GZIP_LEVEL = 3;

/** Writes the index files to a subdirectory of `indexDirectory` that is named by their hash. */
async function writeVersion(input: IndexInput, indexDirectory: string): Promise<IndexSummary & { version: string }> {
  const stagingDirectory = join(indexDirectory, 'staging');
  for (const name of SHARD_DIRECTORIES) mkdirSync(join(stagingDirectory, name), { recursive: true });
  const hash = createHash('sha256');
  let fileCount = 0;
  const summary = await writeIndexFiles(input, async (path, content) => {
    // Precompressed, like Pagefind's files, because some hosts do not compress responses. Hashes have no repetitions.
    const strategy = path.startsWith('commits/') ? constants.Z_HUFFMAN_ONLY : constants.Z_DEFAULT_STRATEGY;
    const bytes = gzipSync(JSON.stringify(content), { strategy, level: GZIP_LEVEL });
    hash.update(bytes);
    writeFileSync(join(stagingDirectory, path), bytes);
    if (++fileCount % FILES_PER_YIELD === 0) await setImmediate();
  });
  const version = hash.digest('hex').slice(0, 10);
  renameSync(stagingDirectory, join(indexDirectory, version));
  return { version, ...summary };
}

/** Writes the search index of `history` to `search-index/` in `siteDirectory`. */
export async function writeSearchIndex(
  history: HistoryWithBodies,
  urls: ResultUrls,
  siteDirectory: string,
  handWritten: HandWrittenTexts = { releases: [], pages: [] },
): Promise<void> {
  const index = new HistoryIndex(history);
  const entries = mergeEntriesByDate(await createChangeEntries(history, index), [
    ...createSigEntries(history.project, urls),
    ...createHandWrittenEntries(handWritten),
    ...createAdvisoryEntries(history.advisories, urls),
    ...createNoteEntries(history, index, urls),
    ...createReleaseEntries(index, urls, handWritten),
  ]);
  const corpus = new Corpus();
  await forEachWithYield(entries, (entry) => corpus.add(getIndexedTexts(entry)));

  const [indexedCorpus, files] = await Promise.all([
    indexCorpus(corpus.toHtml(), join(siteDirectory, PAGEFIND_DIRECTORY)),
    writeVersion({ history, index, entries, corpus, urls }, join(siteDirectory, INDEX_DIRECTORY)),
  ]);
  const manifest: Manifest = { ...files, corpus: indexedCorpus, forge: omitAccounts(history.project.forge) };
  writeFileSync(join(siteDirectory, INDEX_DIRECTORY, MANIFEST_FILE), JSON.stringify(manifest));
}
