import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { schema as published } from '@octokit/graphql-schema';
import { buildClientSchema, graphql, GraphQLError, type IntrospectionQuery } from 'graphql';
import { onTestFinished } from 'vitest';

// GitHub's schema breaks graphql's rule on deprecated fields, so it goes unchecked. Queries are still checked.
const schema = buildClientSchema(published.json as IntrospectionQuery, { assumeValid: true });
const HOUR = 3_600_000;

export const TOKEN = 'invented-token-for-tests';

export interface PullRequest {
  title?: string;
  body?: string;
  branch?: string;
  labels?: string[];
  milestone?: string;
  state?: 'OPEN' | 'CLOSED' | 'MERGED';
  mergeCommit?: string;
  author?: { __typename: 'User' | 'Bot'; login: string } | null;
}

export interface Request {
  /** The pull requests that it asks for by number. None where it lists them. */
  numbers: number[];
}

/** Returns true if it has responded to the request, or false to let the mock server respond. */
export type RequestInterceptor = (response: ServerResponse, request: Request) => boolean | Promise<boolean>;

export const respondWith =
  (status: number, body: unknown, headers: Record<string, string> = {}): RequestInterceptor =>
  (response) => {
    const isPage = typeof body === 'string';
    response.writeHead(status, { 'content-type': isPage ? 'text/html' : 'application/json', ...headers });
    response.end(isPage ? body : JSON.stringify(body));
    return true;
  };

const notFound = (message: string) => new GraphQLError(message, { extensions: { type: 'NOT_FOUND' } });

/** GitHub's API for the invented example/widget, on this machine. Queries run against GitHub's published schema. */
export class MockGitHubServer {
  readonly requests: Request[] = [];
  /** Each is used for one request for pull requests by number, in order. */
  readonly faults: RequestInterceptor[] = [];
  /** Sees every request. */
  intercept: RequestInterceptor = () => false;
  /** Passes only by `clock.sleep` and by edits. */
  time = Date.UTC(2020, 0, 1);
  readonly sleeps: number[] = [];
  readonly clock = {
    now: () => this.time,
    sleep: async (duration: number) => {
      this.sleeps.push(duration);
      this.time += duration;
    },
    timeout: () => (this.pending = new AbortController()).signal,
  };
  /** Aborting it times the client's current request out. */
  pending = new AbortController();
  quota = { remaining: 1000, reset: 0 };
  readonly environment = { GITHUB_TOKEN: TOKEN, GH_TOKEN: undefined, GITHUB_GRAPHQL_URL: '' };
  readonly releases: { tagName: string; description: string | null; isDraft: boolean }[] = [];
  private readonly pullRequests = new Map<number, PullRequest & { updatedAt: string }>();

  static async start() {
    const github = new MockGitHubServer();
    const server = createServer(async (request, response) => {
      const body = (await json(request)) as { query: string; variables: Record<string, unknown> };
      await github.answer(body.query, body.variables, request.headers.authorization, response);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    github.environment.GITHUB_GRAPHQL_URL = `http://127.0.0.1:${(server.address() as AddressInfo).port}/api/graphql`;
    return github;
  }

  /** Opens or edits a pull request, an hour after whatever happened last. */
  set(number: number, fields: PullRequest = {}) {
    const updatedAt = new Date((this.time += HOUR)).toISOString().replace('.000', '');
    const before = this.pullRequests.get(number);
    // The map stays in the order of the edits.
    this.pullRequests.delete(number);
    this.pullRequests.set(number, { ...before, ...fields, updatedAt });
  }

  /** The numbers asked for since the last call. */
  takeAsked() {
    return this.requests.splice(0).flatMap(({ numbers }) => numbers);
  }

  private async answer(
    source: string,
    variableValues: Record<string, unknown>,
    authorization: string | undefined,
    response: ServerResponse,
  ) {
    const request = { numbers: [...source.matchAll(/pullRequest\(number: (\d+)/g)].map((match) => Number(match[1])) };
    this.requests.push(request);
    response.setHeader('date', new Date(this.time).toUTCString());
    if (authorization !== `bearer ${TOKEN}`) return respondWith(401, { message: 'Bad credentials' })(response, request);

    if (this.time >= this.quota.reset) this.quota = { remaining: 1000, reset: this.time + HOUR };
    const allowed = this.quota.remaining > 0;
    this.quota.remaining = Math.max(0, this.quota.remaining - (Math.ceil(request.numbers.length / 50) || 1));
    response.setHeader('x-ratelimit-remaining', this.quota.remaining);
    response.setHeader('x-ratelimit-reset', Math.ceil(this.quota.reset / 1000));
    if (!allowed)
      return respondWith(200, { errors: [{ type: 'RATE_LIMITED', message: 'API rate limit exceeded' }] })(
        response,
        request,
      );

    if (await this.intercept(response, request)) return true;
    if (request.numbers.length > 0 && (await this.faults.shift()?.(response, request))) return true;
    const rootValue = { repository: (names: { owner: string; name: string }) => this.repository(names) };
    const { data, errors } = await graphql({ schema, source, rootValue, variableValues });
    const asGitHubDoes = errors?.map(({ message, path, extensions }) => ({ type: extensions['type'], path, message }));
    return respondWith(200, { data, errors: asGitHubDoes })(response, request);
  }

  private repository({ owner, name }: { owner: string; name: string }) {
    if (`${owner}/${name}`.toLowerCase() !== 'example/widget') throw notFound('Could not resolve to a Repository.');
    return {
      pullRequest: ({ number }: { number: number }) => this.node(number),
      releases: ({ first, after }: { first: number; after?: string }) => {
        const end = Number(after ?? 0) + first;
        const pageInfo = { hasNextPage: end < this.releases.length, endCursor: String(end) };
        return { nodes: this.releases.slice(end - first, end), pageInfo };
      },
      pullRequests: ({
        first,
        after,
        orderBy,
      }: {
        first: number;
        after?: string;
        orderBy?: Record<string, string>;
      }) => {
        if (first > 100) throw new GraphQLError('Requesting more than 100 records exceeds the limit.');
        const numbers = [...this.pullRequests.keys()];
        if (orderBy?.['field'] !== 'UPDATED_AT') numbers.sort((a, b) => a - b);
        if (orderBy?.['direction'] === 'DESC') numbers.reverse();
        const end = Number(after ?? 0) + first;
        return {
          nodes: numbers.slice(end - first, end).map((number) => this.node(number)),
          pageInfo: { hasNextPage: end < numbers.length, endCursor: String(end) },
        };
      },
    };
  }

  private node(number: number) {
    const found = this.pullRequests.get(number);
    if (!found) throw notFound(`Could not resolve to a PullRequest with the number of ${number}.`);
    const { title = `Change ${number}`, body = '', branch = `topic-${number}`, labels = [], milestone } = found;
    const { author = { __typename: 'User', login: 'contributor' }, updatedAt, state = 'MERGED', mergeCommit } = found;
    return {
      ...{ number, title, body, author, updatedAt, state },
      mergeCommit: mergeCommit && state === 'MERGED' ? { oid: mergeCommit } : null,
      headRefName: branch,
      milestone: milestone ? { title: milestone } : null,
      labels: { nodes: labels.map((name) => ({ name })) },
    };
  }
}
