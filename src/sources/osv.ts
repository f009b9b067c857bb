import { z } from 'zod';
import { MergebookError } from '../model/errors.ts';
import type { Reporter } from '../model/reporter.ts';
import { listFiles } from './files/list-files.ts';
import { readText } from './files/read-text.ts';
import { validateInput } from './files/validate-input.ts';

const MAX_MEGABYTES = 4;

const text = z.string().nullish();
const list = <Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
const idSchema = z.string().regex(/^[\w:.-]{1,100}$/, 'must be an id such as GHSA-xxxx-xxxx-xxxx');

/** The fields of https://ossf.github.io/osv-schema/ that are used. */
const osvSchema = z.object({
  id: idSchema,
  aliases: list(idSchema),
  withdrawn: text,
  summary: text,
  details: text,
  severity: list(z.object({ type: z.string(), score: z.string() })),
  affected: list(
    z.object({
      package: z.object({ name: z.string() }).nullish(),
      ranges: list(z.object({ type: z.string(), events: list(z.object({ fixed: text })) })),
    }),
  ),
  references: list(z.object({ type: text, url: z.string() })),
  // Each database defines its own fields here. GitHub's has a rating.
  database_specific: z.object({ severity: z.string() }).nullish().catch(null),
});

/** One advisory in the Open Source Vulnerability format. Its text is untrusted. */
export interface OsvRecord {
  /** CVE ids first. */
  ids: string[];
  summary: string | null;
  details: string | null;
  rating: string | null;
  vector: string | null;
  url: string | null;
  affected: { packageName: string | null; fixedVersions: string[] }[];
  fixCommits: string[];
  /** URLs that may name the commit or pull request of a fix. */
  fixUrls: string[];
}

type Osv = z.infer<typeof osvSchema>;

const getFixedEvents = (ranges: Osv['affected'][number]['ranges'], isGit: boolean): string[] =>
  ranges.flatMap(({ type, events }) => ((type === 'GIT') === isGit ? events.flatMap(({ fixed }) => fixed ?? []) : []));

function toRecord({
  id,
  aliases,
  summary,
  details,
  severity,
  affected,
  references,
  database_specific,
}: Osv): OsvRecord {
  const getUrls = (...types: string[]): string[] =>
    references.flatMap(({ type, url }) => (types.includes(type ?? '') ? url : []));
  const fixUrls = getUrls('FIX');
  return {
    ids: [...new Set([id, ...aliases])].sort((a, b) => Number(b.startsWith('CVE-')) - Number(a.startsWith('CVE-'))),
    summary: summary?.replace(/\s+/g, ' ').trim() || null,
    details: details?.trim() || null,
    rating: database_specific?.severity ?? null,
    vector: severity.find(({ type }) => type.startsWith('CVSS'))?.score ?? null,
    url: getUrls('ADVISORY')[0] ?? null,
    affected: affected.map((item) => ({
      packageName: item.package?.name ?? null,
      fixedVersions: getFixedEvents(item.ranges, false),
    })),
    fixCommits: affected.flatMap(({ ranges }) => getFixedEvents(ranges, true)),
    // GitHub's database gives the links to fixes the type WEB.
    fixUrls: fixUrls.length > 0 ? fixUrls : getUrls('WEB'),
  };
}

function parseJson(content: string, file: string): unknown {
  try {
    return JSON.parse(content);
  } catch (error) {
    throw new MergebookError(`${file} is not valid JSON: ${(error as Error).message}`);
  }
}

/** Reads the OSV files in the directory `path` and its subdirectories, or the one file `path`. */
export async function readOsvRecords(path: string, reporter: Reporter): Promise<OsvRecord[]> {
  const files = (await listFiles(path))?.filter((file) => /\.json$/i.test(file)) ?? [path];
  if (files.length === 0) reporter.warn(`${path} has no advisories. They are OSV files that end in .json.`);
  const records: OsvRecord[] = [];
  for (const file of files) {
    const osv = validateInput(parseJson(await readText(file, MAX_MEGABYTES), file), osvSchema, () => file);
    if (osv.withdrawn) reporter.skip('advisories that are withdrawn', osv.id);
    else records.push(toRecord(osv));
  }
  return records;
}
