import { z } from 'zod';
import type { ResizableQuery } from './client.ts';
import { getNotFoundFields } from './classify-response.ts';

const timestamp = z.iso.datetime({ offset: true });

const mergeStatusSchema = z.object({
  state: z.enum(['OPEN', 'CLOSED', 'MERGED']),
  mergeCommit: z.object({ oid: z.string() }).nullable(),
});
export type MergeStatus = z.infer<typeof mergeStatusSchema>;
const MERGE_STATUS_FIELDS = 'state mergeCommit { oid }';

/** A pull request as GitHub gives it. The cache stores this shape, so a field added later must be optional. */
export const pullRequestSchema = z.object({
  title: z.string(),
  body: z.string(),
  headRefName: z.string(),
  updatedAt: timestamp,
  /** Null for a deleted account. */
  author: z.object({ __typename: z.string(), login: z.string() }).nullable(),
  milestone: z.object({ title: z.string() }).nullable(),
  labels: z.object({ nodes: z.array(z.object({ name: z.string() })) }).nullable(),
  // Absent from the cache entries of version 0.1.0.
  ...mergeStatusSchema.partial().shape,
});
export type PullRequest = z.infer<typeof pullRequestSchema>;

// A pull request has at most 100 labels, so they need no paging.
const DETAILS = `fragment details on PullRequest {
  title body headRefName updatedAt author { __typename login } milestone { title } labels(first: 100) { nodes { name } }
  ${MERGE_STATUS_FIELDS}
}`;

/** The answer pairs each number with its pull request, or with null where there is none. */
export const buildPullRequestQuery = (numbers: number[]): ResizableQuery<[number, PullRequest | null][]> => ({
  text: `query PullRequests($owner: String!, $name: String!) {
    repository(owner: $owner, name: $name) {
      ${numbers.map((number) => `pr${number}: pullRequest(number: ${number}) { ...details }`).join('\n')}
    }
  }
  ${DETAILS}`,
  variables: {},
  answerSchema: (reply) =>
    z
      .object({ repository: z.record(z.string(), pullRequestSchema.extend(mergeStatusSchema.shape).nullable()) })
      .transform(({ repository }) =>
        numbers.map((number): [number, PullRequest | null] => [number, repository[`pr${number}`] ?? null]),
      )
      .refine((answer) => answer.every(([number, found]) => found ?? getNotFoundFields(reply).has(`pr${number}`))),
});

const pageInfoSchema = z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() });

const updatesSchema = z
  .object({
    repository: z.object({
      pullRequests: z.object({
        nodes: z.array(mergeStatusSchema.extend({ number: z.number(), updatedAt: timestamp })),
        pageInfo: pageInfoSchema,
      }),
    }),
  })
  .transform(({ repository }) => repository.pullRequests);
export type UpdatesPage = z.infer<typeof updatesSchema>;

/** When pull requests were last edited, newest first. Those not merged count too: bots merge by closing. */
export const buildUpdatesQuery = (first: number, after: string | null): ResizableQuery<UpdatesPage> => ({
  text: `query Updates($owner: String!, $name: String!, $first: Int!, $after: String) {
    repository(owner: $owner, name: $name) {
      pullRequests(first: $first, after: $after, orderBy: { field: UPDATED_AT, direction: DESC }) {
        nodes { number updatedAt ${MERGE_STATUS_FIELDS} }
        pageInfo { hasNextPage endCursor }
      }
    }
  }`,
  variables: { first, after },
  answerSchema: () => updatesSchema,
});

const releasesSchema = z
  .object({
    repository: z.object({
      releases: z.object({
        nodes: z.array(z.object({ tagName: z.string(), description: z.string().nullable(), isDraft: z.boolean() })),
        pageInfo: pageInfoSchema,
      }),
    }),
  })
  .transform(({ repository }) => repository.releases);
export type ReleasesPage = z.infer<typeof releasesSchema>;

export const buildReleasesQuery = (first: number, after: string | null): ResizableQuery<ReleasesPage> => ({
  text: `query Releases($owner: String!, $name: String!, $first: Int!, $after: String) {
    repository(owner: $owner, name: $name) {
      releases(first: $first, after: $after) {
        nodes { tagName description isDraft }
        pageInfo { hasNextPage endCursor }
      }
    }
  }`,
  variables: { first, after },
  answerSchema: () => releasesSchema,
});
