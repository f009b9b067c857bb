import { randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { MergebookError } from '../../model/errors.ts';
import type { Reporter } from '../../model/reporter.ts';
import type { Connection } from './connection.ts';
import { pullRequestSchema, type PullRequest } from './queries.ts';

const FORMAT_VERSION = 1;
const NUMBERS_PER_SHARD = 250;
const UNFINISHED = '.tmp';

const fileSchema = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  asOf: z.iso.datetime(),
  pullRequests: z.array(z.tuple([z.number(), pullRequestSchema.nullable()])),
});

/**
 * One file of the cache, for a range of numbers. It is replaced whole and says by itself how fresh it is. So whichever
 * of two builds writes last, and wherever one is killed, no file claims more than it knows.
 */
export interface CacheShard {
  file: string;
  /** Every edit up to this time, by GitHub's clock, is in it. */
  asOf: number;
  /** Null where GitHub has no pull request of that number. */
  pullRequests: Map<number, PullRequest | null>;
}

/** GitHub's names ignore case, and so do some file systems. */
export const getRepositoryCacheDirectory = (cacheDirectory: string, { host, owner, name }: Connection): string =>
  join(cacheDirectory, 'github', `${host}/${owner}/${name}`.toLowerCase());

const cannotWrite = (path: string, error: unknown): MergebookError =>
  new MergebookError(`Cannot write the cache of pull requests to ${path}: ${(error as Error).message}`);

/** Makes the directory, clears away what a killed build left half written, and names the files in it. */
async function prepare(directory: string): Promise<Set<string>> {
  try {
    await mkdir(directory, { recursive: true });
    const files = (await readdir(directory)).map((name) => join(directory, name));
    await Promise.all(files.filter((file) => file.endsWith(UNFINISHED)).map((file) => rm(file, { force: true })));
    return new Set(files);
  } catch (error) {
    throw cannotWrite(directory, error);
  }
}

async function readShard(file: string): Promise<CacheShard | null> {
  try {
    const { asOf, pullRequests } = fileSchema.parse(JSON.parse(await readFile(file, 'utf8')));
    return { file, asOf: Date.parse(asOf), pullRequests: new Map(pullRequests) };
  } catch {
    return null;
  }
}

/** Gives the shard of each number. One that is missing or cannot be read starts empty. */
export async function openShards(
  directory: string,
  numbers: number[],
  reporter: Reporter,
): Promise<Map<number, CacheShard>> {
  const stored = await prepare(directory);
  const shards = new Map<number, CacheShard>();
  let damaged = 0;
  for (const [start, inRange] of Map.groupBy(numbers, (number) => number - (number % NUMBERS_PER_SHARD))) {
    const file = join(directory, `${start}.json`);
    const read = stored.has(file) ? await readShard(file) : null;
    if (stored.has(file) && !read) damaged++;
    const shard = read ?? { file, asOf: 0, pullRequests: new Map() };
    for (const number of inRange) shards.set(number, shard);
  }
  if (damaged > 0)
    reporter.warn(`The cache in ${directory} is damaged or of a later version. Fetching that part again.`);
  return shards;
}

export async function saveShard({ file, asOf, pullRequests }: CacheShard): Promise<void> {
  const content: z.infer<typeof fileSchema> = {
    formatVersion: FORMAT_VERSION,
    asOf: new Date(asOf).toISOString(),
    pullRequests: [...pullRequests],
  };
  const unfinished = `${file}.${randomUUID()}${UNFINISHED}`;
  try {
    await writeFile(unfinished, JSON.stringify(content));
    await rename(unfinished, file);
  } catch (error) {
    // Another build cleared it away as it started. That costs a request next time, and no more.
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw cannotWrite(file, error);
  }
}
