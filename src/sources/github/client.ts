import type { z } from 'zod';
import { MergebookError } from '../../model/errors.ts';
import type { Reporter } from '../../model/reporter.ts';
import { formatDuration, MINUTE, SECOND, type Clock } from './clock.ts';
import type { Connection } from './connection.ts';
import { getBackoffDelay, classifyResponse, getRetryAfter } from './classify-response.ts';
import { sendQuery, type Query, type QueryResponse } from './send-query.ts';

/** Enough to halve any batch down to one. */
const MAX_RETRIES = 7;
const MAX_RATE_LIMITS = 5;
const LONGEST_BACKOFF = 8 * SECOND;
/** A quota is renewed every hour. */
const LONGEST_PAUSE = 65 * MINUTE;
/** GitHub itself gives a query up after ten seconds. */
const REQUEST_TIMEOUT = 30 * SECOND;
const SUCCESSES_BEFORE_GROWING = 8;

/** A query that can ask for more or for less at once. */
export interface ResizableQuery<T> extends Query {
  answerSchema(reply: QueryResponse): z.ZodType<T>;
}

/** Asks one question at a time, as GitHub advises, and persists until there is an answer or no hope of one. */
export class GitHubClient {
  private readonly connection: Connection;
  private readonly clock: Clock;
  private readonly reporter: Reporter;
  private halvings = 0;
  private successes = 0;
  private pause = 0;

  constructor(connection: Connection, clock: Clock, reporter: Reporter) {
    this.connection = connection;
    this.clock = clock;
    this.reporter = reporter;
  }

  /** `buildQuery` is given how many pull requests to ask for: `fullSize`, or fewer after a transient failure. */
  async ask<T>(fullSize: number, buildQuery: (size: number) => ResizableQuery<T>): Promise<T> {
    let retryCount = 0;
    let rateLimits = 0;
    for (;;) {
      await this.honourPause();
      const size = Math.ceil(fullSize / 2 ** this.halvings);
      const query = buildQuery(size);
      const reply = await sendQuery(this.connection, query, this.clock.timeout(REQUEST_TIMEOUT));
      const outcome = classifyResponse(reply, query.answerSchema(reply), this.connection);
      this.pause = getRetryAfter(reply, this.clock.now()) ?? 0;

      switch (outcome.is) {
        case 'answer':
          this.growBack();
          return outcome.data;
        case 'refusal':
          throw new MergebookError(`${outcome.reason}.`);
        case 'rate-limit':
          if (rateLimits === MAX_RATE_LIMITS)
            throw createAbortError(`GitHub's rate limit does not lift (${outcome.reason})`);
          this.pause = Math.max(getRetryAfter(reply, this.clock.now()) ?? getBackoffDelay(rateLimits), SECOND);
          rateLimits++;
          break;
        case 'transient-failure':
          if (retryCount === MAX_RETRIES) {
            throw createAbortError(
              `${this.connection.endpoint.host} failed ${retryCount + 1} times in a row (${outcome.reason})`,
            );
          }
          if (size > 1) this.halvings++;
          this.successes = 0;
          this.reporter.progress(`trying again (${outcome.reason})`);
          await this.clock.sleep(Math.min((SECOND / 2) * 2 ** retryCount++, LONGEST_BACKOFF));
      }
    }
  }

  /** A small batch costs as much of the quota as a full one, so batches must not stay small. */
  private growBack(): void {
    if (this.halvings === 0 || ++this.successes < SUCCESSES_BEFORE_GROWING) return;
    this.halvings--;
    this.successes = 0;
  }

  private async honourPause(): Promise<void> {
    if (this.pause === 0) return;
    const duration = formatDuration(this.pause);
    if (this.pause > LONGEST_PAUSE) throw createAbortError(`GitHub's rate limit lasts for another ${duration}`);
    this.reporter.warn(`GitHub's rate limit is reached. Waiting ${duration}.`);
    await this.clock.sleep(this.pause);
  }
}

const createAbortError = (reason: string): MergebookError =>
  new MergebookError(`${reason}. What was fetched is kept: run the command again later to go on from there.`);
