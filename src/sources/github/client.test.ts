import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { createFetchFixture } from '../../../test/support/github-fetch.ts';
import { MockGitHubServer, respondWith, TOKEN, type RequestInterceptor } from '../../../test/support/github.ts';
import { MergebookError } from '../../model/errors.ts';

const badGateway = respondWith(502, '<html>Bad Gateway</html>');
const dropConnection: RequestInterceptor = (response) => !!response.destroy();
const dropHalfway: RequestInterceptor = (response) => {
  response.writeHead(200, { 'content-type': 'application/json' });
  response.write('{"data":{"repos', () => response.destroy());
  return true;
};
const SECONDARY_LIMIT = 'You have exceeded a secondary rate limit.';
const respondWithError = (type: string, message = 'No.') => respondWith(200, { errors: [{ type, message }] });

test.each([
  ['a 502', badGateway],
  ['a 504', respondWith(504, { message: 'We could not respond in time.' })],
  ['a dropped connection', dropConnection],
  ['a connection dropped in the middle of the answer', dropHalfway],
  [
    'a query that timed out',
    respondWith(200, { data: null, errors: [{ message: 'This may be the result of a timeout.' }] }),
  ],
  ['a query that was too large', respondWithError('RESOURCE_LIMITS_EXCEEDED')],
  ['a null without NOT_FOUND', respondWith(200, { data: { repository: { pr1: null, pr2: null } } })],
  ['an answer that is a web page', respondWith(200, '<html>Sign in</html>')],
])('backs off and loses nothing after %s', async (_, fault) => {
  const { github, fetch, reported } = await createFetchFixture(2);
  github.faults.push(fault, fault, fault);

  expect((await fetch()).map(({ pr }) => pr)).toEqual([1, 2]);
  expect(github.sleeps).toEqual([500, 1000, 2000]);
  expect(reported.skipped).toEqual({});
});

test('gives up a request that gets no answer, and asks again', async () => {
  const { github, fetch } = await createFetchFixture(2);
  github.faults.push(() => {
    github.pending.abort(new DOMException('The operation timed out', 'TimeoutError'));
    return true;
  });

  expect(await fetch()).toHaveLength(2);
  expect(github.sleeps).toEqual([500]);
});

test('halves a batch that times out, and later grows back', async () => {
  const { github, fetch } = await createFetchFixture(354);
  github.faults.push(badGateway, badGateway);

  expect(await fetch()).toHaveLength(354);
  const sizes = github.requests.slice(1).map(({ numbers }) => numbers.length);
  expect(sizes).toEqual([50, 25, ...Array(8).fill(13), ...Array(8).fill(25), 50]);
});

test('goes down to one pull request at a time if it must', async () => {
  const { github, fetch } = await createFetchFixture(50);
  github.intercept = (response, request) => request.numbers.length > 1 && badGateway(response, request);

  expect(await fetch()).toHaveLength(50);
});

test.each([
  ['RATE_LIMITED', respondWithError('RATE_LIMITED'), [60_000, 120_000]],
  ['RATE_LIMIT', respondWithError('RATE_LIMIT'), [60_000, 120_000]],
  ['200 with an untyped error', respondWith(200, { errors: [{ message: SECONDARY_LIMIT }] }), [60_000, 120_000]],
  ['200 with only a message', respondWith(200, { message: SECONDARY_LIMIT }), [60_000, 120_000]],
  ['403 with retry-after', respondWith(403, { message: 'Slow down.' }, { 'retry-after': '7' }), [7000, 7000]],
  ['429 with retry-after', respondWith(429, { message: 'Slow down.' }, { 'retry-after': '0' }), [1000, 1000]],
  [
    '403 that only says so',
    respondWith(403, { message: 'You have exceeded a secondary rate limit.' }),
    [60_000, 120_000],
  ],
])('waits out a rate limit told as %s, with the batch kept whole', async (_, fault, sleeps) => {
  const { github, fetch, reported } = await createFetchFixture(50);
  github.faults.push(fault, fault);

  expect(await fetch()).toHaveLength(50);
  expect(github.sleeps).toEqual(sleeps);
  expect(github.requests).toHaveLength(4);
  expect(reported.warnings[0]).toMatch(/rate limit is reached. Waiting \d+ s/);
});

test.each([
  { remaining: 0, requests: 4 },
  { remaining: 2, requests: 3 },
])("waits by GitHub's clock for a quota with $remaining points left", async ({ remaining, requests }) => {
  const { github, fetch } = await createFetchFixture(100);
  github.quota = { remaining, reset: github.time + 600_000 };

  expect(await fetch(undefined, { clock: { ...github.clock, now: () => 0 } })).toHaveLength(100);
  expect(github.sleeps).toEqual([601_000]);
  expect(github.requests).toHaveLength(requests);
});

test.each([
  [badGateway, /failed 8 times in a row \(HTTP 502\)\. What was fetched is kept/],
  [respondWithError('RATE_LIMITED', 'Over quota'), /rate limit does not lift \(Over quota\)/],
  [respondWith(429, {}, { 'retry-after': '7200' }), /rate limit lasts for another 120 min/],
  [respondWithError('FORBIDDEN'), /may not read the pull requests of example\/widget.*"pull-requests: read"/],
  [respondWith(403, { message: 'Resource not accessible' }), /may not read.*HTTP 403: Resource not accessible/],
  [respondWith(404, { message: 'Not Found' }), /answered with HTTP 404: Not Found\. Check GITHUB_GRAPHQL_URL/],
  [respondWith(400, { message: `Bad header: bearer ${TOKEN}` }), /Bad header: bearer \*\*\*/],
  [respondWithError('INTERNAL', `${'x'.repeat(190)}${TOKEN}`), /x\*\*\*\)/],
])('fails with the reason and without the token: %#', async (fault, reason) => {
  const { github, fetch, reported } = await createFetchFixture(2);
  github.intercept = fault;
  const error = await fetch().catch((thrown) => thrown);

  expect(error).toBeInstanceOf(MergebookError);
  expect(error.message).toMatch(reason);
  expect(inspect([error, reported], { depth: null })).not.toContain(TOKEN.slice(0, 8));
});

test('bad credentials fail at once, naming the variable', async () => {
  const { github, fetch } = await createFetchFixture(2);
  const environment = { ...github.environment, GITHUB_TOKEN: '', GH_TOKEN: 'expired-token' };

  await expect(fetch([1], { environment })).rejects.toThrow(
    'not accept the token in GH_TOKEN (HTTP 401: Bad credentials)',
  );
  expect(github.requests).toHaveLength(1);
});

test('a repository that the token cannot see is a failure, not a list of missing pull requests', async () => {
  const { fetch } = await createFetchFixture(2);
  const forge = { type: 'github', url: 'https://github.com/example/private' } as const;

  await expect(fetch([1], { forge })).rejects.toThrow('GitHub has no repository example/private');
});

test.each([301, 302, 307, 308])('does not follow a %i redirect', async (status) => {
  const { github, fetch } = await createFetchFixture(2);
  const elsewhere = await MockGitHubServer.start();
  github.intercept = respondWith(status, '', { location: elsewhere.environment.GITHUB_GRAPHQL_URL });

  await expect(fetch()).rejects.toThrow(`a redirect (HTTP ${status})`);
  expect(elsewhere.requests).toEqual([]);
});
