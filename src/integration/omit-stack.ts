import { MergebookError } from '../model/errors.ts';

/** Astro prints the stack trace of every error, but that of an expected failure would only hide its message. */
export function omitStack<T>(error: T): T {
  if (error instanceof MergebookError) error.stack = '';
  return error;
}
