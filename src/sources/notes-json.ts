import { basename, extname } from 'node:path';
import { z } from 'zod';
import { MergebookError } from '../model/errors.ts';
import type { Reporter } from '../model/reporter.ts';
import { validateInput } from './files/validate-input.ts';
import { getRepositoryWebUrl } from './git/remote.ts';
import { listFiles } from './files/list-files.ts';
import { omitUnknownFields, getAuthorLogin, noteFields, prNumberSchema, toExplicitFields } from './note-fields.ts';
import { readText } from './files/read-text.ts';
import type { SourceRecord } from './source-record.ts';

const LIMIT_IN_MEGABYTES = 256;
const PR_KEY = /^[1-9]\d{0,8}$/;
const PR_URL = /^(https?:\/\/\S+)\/(?:pulls?|pull-requests|pullrequest|-\/merge_requests)\/\d+\/?$/;
const VERSION_IN_NAME = /(?<![\d.])\d+\.\d+(?:\.\d+)?(?:-(?:[a-z]+\.?\d+|alpha|beta|rc))?/i;

/** Programs write these files and add fields over time, so an unknown one is no mistake. */
const entrySchema = z.object({
  ...noteFields,
  text: z.string(),
  commit: z.string().nullish(),
  pr_number: prNumberSchema.nullish(),
  pr_url: z.string().nullish(),
  pr_body: z.string().nullish(),
});
export type NotesJsonEntry = z.infer<typeof entrySchema>;

const fileSchema = z.record(z.string().regex(PR_KEY), entrySchema, {
  error: ({ code }) => (code === 'invalid_key' ? 'is not a pull request number, which every key must be' : undefined),
});

async function readJson(file: string): Promise<unknown> {
  const text = await readText(file, LIMIT_IN_MEGABYTES);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new MergebookError(`${file} is not valid JSON. ${(error as Error).message.replace(/\s+/g, ' ')}.`);
  }
}

function holdsNotes(data: unknown): boolean {
  if (typeof data !== 'object' || data === null || Array.isArray(data)) return false;
  const keys = Object.keys(data);
  return keys.length === 0 || keys.some((key) => PR_KEY.test(key));
}

/** The format spells versions without the `v` of their tags. */
const toTag = (version: string | undefined): string | undefined => version?.replace(/^(?=\d)/, 'v');

function toRecords(data: unknown, file: string): SourceRecord[] {
  const versionInName = VERSION_IN_NAME.exec(basename(file))?.[0];
  return Object.entries(validateInput(data, fileSchema, () => file)).map(([key, entry]) => ({
    origin: 'notes-json',
    location: file,
    pr: entry.pr_number ?? Number(key),
    stated: toExplicitFields(entry),
    ...omitUnknownFields({
      commit: entry.commit || null,
      login: getAuthorLogin(entry),
      pullRequest: entry.pr_body ? { body: entry.pr_body } : null,
      release: toTag(entry.release_version?.trim() || versionInName),
      forgeUrl: getRepositoryWebUrl(PR_URL.exec(entry.pr_url ?? '')?.[1] ?? ''),
    }),
  }));
}

/** Reads the JSON that Kubernetes' release tooling writes. A PR in several files gives several records. */
export async function readNotesJson(inputPath: string, reporter: Reporter): Promise<SourceRecord[]> {
  const files = await listFiles(inputPath);
  const records: SourceRecord[][] = [];
  for (const file of files ?? [inputPath]) {
    const data = !files || extname(file).toLowerCase() === '.json' ? await readJson(file) : null;
    if (holdsNotes(data)) records.push(toRecords(data, file));
    else reporter.skip('files that are not release-notes JSON', file);
  }
  if (records.length === 0) {
    throw new MergebookError(
      `${inputPath} holds no release-notes JSON, which is an object keyed by pull request number.`,
    );
  }
  return records.flat();
}
