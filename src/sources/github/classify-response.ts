import type { z } from 'zod';
import { MINUTE, SECOND } from './clock.ts';
import type { Connection } from './connection.ts';
import type { QueryResponse } from './send-query.ts';

export type ResponseClassification<T> =
  | { is: 'answer'; data: T }
  | { is: 'rate-limit'; reason: string }
  /** Worth another try, with less to do. */
  | { is: 'transient-failure'; reason: string }
  | { is: 'refusal'; reason: string };

const LONGEST_QUOTE = 200;
/** A secondary rate limit has no error type. Older GitHub Enterprise servers call it abuse detection. */
const RATE_LIMIT_MESSAGE = /rate limit|abuse detection/i;

/** How long GitHub wants to be left alone after this reply, if it says. */
export function getRetryAfter({ headers }: QueryResponse, now: number): number | null {
  // The server's own time, since the two clocks may differ.
  const serverTime = Date.parse(headers.get('date') ?? '') || now;
  const retryAfter = headers.get('retry-after');
  const reset = headers.get('x-ratelimit-remaining') === '0' ? headers.get('x-ratelimit-reset') : null;
  let pause = NaN;
  if (retryAfter) pause = /^\d+$/.test(retryAfter) ? Number(retryAfter) * SECOND : Date.parse(retryAfter) - serverTime;
  else if (reset) pause = Number(reset) * SECOND - serverTime + SECOND;
  return Number.isNaN(pause) ? null : Math.max(pause, 0);
}

/** GitHub's docs ask for a minute, and more each time, where a rate limit names no end. */
export const getBackoffDelay = (earlierLimits: number): number => MINUTE * 2 ** earlierLimits;

/** The fields of the repository that GitHub says do not exist. A null alone may be a passing fault. */
export const getNotFoundFields = ({ errors }: QueryResponse): Set<unknown> =>
  new Set(errors.filter(isAbsence).map(({ path }) => path?.[1]));

const isAbsence = ({ type, path }: QueryResponse['errors'][number]): boolean =>
  type === 'NOT_FOUND' && path?.length === 2;

function quote({ status, headers }: QueryResponse, message: string | undefined): string {
  const isPage = headers.get('content-type')?.includes('html') ?? false;
  const detail = isPage ? '' : message?.replace(/\s+/g, ' ').slice(0, LONGEST_QUOTE);
  return [status !== null && status !== 200 && `HTTP ${status}`, detail].filter(Boolean).join(': ');
}

export function classifyResponse<T>(
  reply: QueryResponse,
  schema: z.ZodType<T>,
  connection: Connection,
): ResponseClassification<T> {
  const { endpoint, tokenName, owner, name } = connection;
  const { status, headers } = reply;
  const errors = reply.errors.filter((error) => !isAbsence(error));
  const has = (...types: string[]): boolean => errors.some(({ type = '' }) => types.includes(type));
  const detail = quote(reply, errors[0]?.message);
  const refusal = (reason: string): ResponseClassification<T> => ({ is: 'refusal', reason });

  const toldToWait = headers.has('retry-after') || headers.get('x-ratelimit-remaining') === '0';
  if (
    has('RATE_LIMITED', 'RATE_LIMIT') ||
    status === 429 ||
    (status === 200 && errors.some(({ message }) => RATE_LIMIT_MESSAGE.test(message))) ||
    (status === 403 && (toldToWait || RATE_LIMIT_MESSAGE.test(detail)))
  ) {
    return { is: 'rate-limit', reason: detail };
  }
  if (status === null || status === 408 || status >= 500) return { is: 'transient-failure', reason: detail };
  if (status === 401)
    return refusal(`GitHub does not accept the token in ${tokenName} (${detail}). It may have expired`);
  if (status === 403 || has('FORBIDDEN', 'INSUFFICIENT_SCOPES')) {
    return refusal(
      `The token in ${tokenName} may not read the pull requests of ${owner}/${name} (${detail}). In a workflow, grant "pull-requests: read"`,
    );
  }
  if (status >= 300) {
    const answer = status < 400 ? `a redirect (HTTP ${status}), which the token does not follow` : detail;
    return refusal(`${endpoint.href} answered with ${answer}. Check GITHUB_GRAPHQL_URL`);
  }
  if (errors.some(({ type, path }) => type === 'NOT_FOUND' && path?.length === 1)) {
    return refusal(`GitHub has no repository ${owner}/${name} that the token in ${tokenName} may see`);
  }
  const parsed = schema.safeParse(reply.data);
  if (parsed.success && errors.length === 0) return { is: 'answer', data: parsed.data };
  return { is: 'transient-failure', reason: detail || 'the answer was incomplete' };
}
