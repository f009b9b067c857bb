import { setTimeout } from 'node:timers/promises';

/** All that depends on time passing, in milliseconds. */
export interface Clock {
  now(): number;
  sleep(duration: number): Promise<void>;
  timeout(duration: number): AbortSignal;
}

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;

export const systemClock: Clock = {
  now: () => Date.now(),
  sleep: (duration) => setTimeout(duration),
  timeout: (duration) => AbortSignal.timeout(duration),
};

export const formatDuration = (duration: number): string =>
  duration < 90 * SECOND ? `${Math.ceil(duration / SECOND)} s` : `${Math.round(duration / MINUTE)} min`;
