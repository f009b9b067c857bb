import { z } from 'zod';
import { MergebookError } from '../../model/errors.ts';
import { readText } from '../../sources/files/read-text.ts';
import { validateInput } from '../../sources/files/validate-input.ts';
import type { SourceRecord } from '../../sources/source-record.ts';

/** GitHub's limit for a webhook payload. */
const MAX_MEGABYTES = 25;

const refSchema = z.object({ sha: z.string().optional(), ref: z.string().optional() }).optional();
const eventSchema = z.object({
  pull_request: z
    .object({
      number: z.int().optional(),
      title: z.string().default(''),
      body: z.string().nullish(),
      user: z.object({ login: z.string() }).nullish(),
      labels: z.array(z.object({ name: z.string() })).default([]),
      base: refSchema,
      head: refSchema,
    })
    .optional(),
});

export interface PullRequestEvent {
  record: SourceRecord;
  baseCommit: string | undefined;
  headCommit: string | undefined;
}

/** Reads the pull request of the GitHub Actions event. Returns null outside Actions and for other events. */
export async function readPullRequestEvent(): Promise<PullRequestEvent | null> {
  const path = process.env['GITHUB_EVENT_PATH'];
  if (!path) return null;
  const text = await readText(path, MAX_MEGABYTES);
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw new MergebookError(`Cannot read GITHUB_EVENT_PATH (${path}): ${(error as Error).message}`);
  }
  const pullRequest = validateInput(data, eventSchema, () => path).pull_request;
  if (!pullRequest) return null;
  const { number, title, body, user, labels, base, head } = pullRequest;
  const record: SourceRecord = {
    origin: 'github',
    location: 'pull request description',
    pullRequest: { title, body: body ?? '', ...(head?.ref && { branch: head.ref }) },
    labels: labels.map(({ name }) => name),
    ...(number !== undefined && { pr: number }),
    ...(user && { login: user.login }),
  };
  return { record, baseCommit: base?.sha, headCommit: head?.sha };
}
