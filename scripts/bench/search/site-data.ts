import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { IndexReader } from '../../../src/search/reader/index-reader.ts';
import {
  decodeDeltas,
  DOCUMENTS_PER_SHARD,
  type CommitShard,
  INDEX_DIRECTORY,
  type SearchDocument,
  type Facet,
} from '../../../src/search/format.ts';

/** The facets that both search implementations index. */
const COMPARED_FACETS: Facet[] = ['release', 'sig', 'kind'];

export interface SiteData {
  documents: SearchDocument[];
  /** Each published commit with its change's index in `documents`. */
  commits: CommitShard;
  /** Keyed by the change's URL. */
  filters: Map<string, [facet: Facet, value: string][]>;
  /** The most frequent SIG and kind. */
  commonFilters: Record<string, string>;
}

/** Reads the documents and facets from a site's search index. `url` must serve `siteDirectory`. */
export async function readSiteData(siteDirectory: string, url: string): Promise<SiteData> {
  const reader = new IndexReader(url);
  const versionDirectory = join(siteDirectory, INDEX_DIRECTORY, (await reader.manifest).version);
  const shardCount = readdirSync(join(versionDirectory, 'documents')).length;
  const commits = readdirSync(join(versionDirectory, 'commits')).flatMap(
    (name) => JSON.parse(gunzipSync(readFileSync(join(versionDirectory, 'commits', name))).toString()) as CommitShard,
  );
  const documents: SearchDocument[] = [];
  for (let shardIndex = 0; shardIndex < shardCount; shardIndex++)
    documents.push(...(await reader.loadDocumentShard(shardIndex * DOCUMENTS_PER_SHARD)));

  const data: SiteData = {
    documents,
    commits,
    filters: new Map(documents.map((searchDocument) => [searchDocument.url, []])),
    commonFilters: {},
  };
  for (const facet of COMPARED_FACETS) {
    const options = (await reader.loadFacetOptions(facet)).toSorted(([, , a], [, , b]) => b.length - a.length);
    if (options[0] && facet !== 'release') data.commonFilters[facet] = options[0][0];
    for (const [value, , deltas] of options) {
      for (const documentId of decodeDeltas(deltas)) {
        data.filters.get(documents[documentId]?.url ?? '')?.push([facet, value]);
      }
    }
  }
  return data;
}
