/** A line, branch or series is inactive if it has been idle for this long. */
const MAX_IDLE_MILLISECONDS = 365 * 24 * 3600 * 1000;

/**
 * Creates a test for whether an ISO date is recent, relative to the latest of `dates` and never to the clock.
 * An unknown date counts as recent.
 */
export function createRecencyTest(dates: (string | null)[]): (date: string | null) => boolean {
  const latestTime = dates.reduce((max, date) => (date === null ? max : Math.max(max, Date.parse(date))), 0);
  return (date) => date === null || Date.parse(date) >= latestTime - MAX_IDLE_MILLISECONDS;
}
