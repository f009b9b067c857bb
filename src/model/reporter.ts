/** How a long job tells its user what is going on. Implementations make the text safe for a terminal. */
export interface Reporter {
  /** Begins the next stage, which ends the one before. */
  stage(name: string): void;
  /** How far the current stage has come. May be called often. */
  progress(detail: string): void;
  /** Shown at once. */
  warn(text: string): void;
  /** Counted by `what` for the summary, which names the first few. `what` is plural: "tags that are not versions". */
  skip(what: string, name: string): void;
  /** Advice for the end of the summary. */
  hint(text: string): void;
}

/** Forwards only warnings, for a job that reads a small part of the history. */
export function createWarningReporter(reporter: Pick<Reporter, 'warn'>): Reporter {
  const ignore = (): void => undefined;
  return { stage: ignore, progress: ignore, skip: ignore, hint: ignore, warn: (text) => reporter.warn(text) };
}
