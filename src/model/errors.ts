/** An expected failure. The message names the cause and the fix, and is shown without a stack trace. */
export class MergebookError extends Error {
  readonly exitStatus: number = 1;
}

/** The command line is invalid. */
export class UsageError extends MergebookError {
  override readonly exitStatus: number = 2;
}

/** An error in a form that can cross a process boundary. */
export interface SerializedError {
  message: string;
  stack: string | undefined;
  /** Set for an error of the operating system. */
  syscall: string | undefined;
  /** Set for a `MergebookError`. */
  exitStatus: number | undefined;
}

export function serializeError(error: unknown): SerializedError {
  const { message, stack, syscall, exitStatus } = error as Partial<SerializedError>;
  return { message: message ?? String(error), stack, syscall, exitStatus };
}

export function deserializeError({ message, exitStatus, ...fields }: SerializedError): Error {
  if (exitStatus === undefined) return Object.assign(new Error(message), fields);
  return new (exitStatus === 2 ? UsageError : MergebookError)(message);
}
