import { graphql, GraphqlResponseError } from '@octokit/graphql';
import { z } from 'zod';
import type { Connection } from './connection.ts';

export interface Query {
  text: string;
  variables: Record<string, string | number | null>;
}

/** How a request ended, whether well or badly. */
export interface QueryResponse {
  /** Null where no answer came. */
  status: number | null;
  headers: Headers;
  data: unknown;
  errors: { type?: string; message: string; path?: (string | number)[] }[];
}

const messageBodySchema = z.object({ message: z.string() });

/** Never throws: Octokit's errors carry the request, and with it the token. */
export async function sendQuery(connection: Connection, query: Query, signal: AbortSignal): Promise<QueryResponse> {
  const { endpoint, token, owner, name } = connection;
  const reply: QueryResponse = { status: null, headers: new Headers(), data: null, errors: [] };
  let responseCopy: Response | undefined;
  // Octokit gives the status and the headers only with an error, but the quota is told with every answer.
  const observingFetch: typeof fetch = async (url, init) => {
    const response = await fetch(url, init);
    reply.status = response.status;
    reply.headers = response.headers;
    responseCopy = response.clone();
    return response;
  };
  const withoutToken = (message: string): string => message.replaceAll(token, '***');

  try {
    reply.data = await graphql({
      ...query.variables,
      owner,
      name,
      query: query.text,
      url: endpoint.href,
      headers: { authorization: `bearer ${token}`, 'user-agent': 'mergebook' },
      request: { fetch: observingFetch, redirect: 'manual', signal },
    });
    // Octokit discards a body that has neither `data` nor `errors`, which is one form of a secondary rate limit.
    const body = reply.data ? undefined : messageBodySchema.safeParse(await responseCopy?.json()).data;
    if (body) reply.errors = [{ message: withoutToken(body.message) }];
  } catch (error) {
    const answered = error instanceof GraphqlResponseError;
    const errors: QueryResponse['errors'] = answered ? (error.errors ?? []) : [{ message: (error as Error).message }];
    reply.data = answered ? error.data : null;
    reply.errors = errors.map((one) => ({ ...one, message: withoutToken(one.message) }));
  }
  return reply;
}
