import { MergebookError, UsageError } from '../../src/model/errors.ts';

export function parsePositiveInteger(name: string, text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new UsageError(`${name} must be a positive integer, got "${text}".`);
  return Number(text);
}

/** Runs `main`. For an expected error, prints only its message and sets the exit code. */
export async function runScript(main: () => Promise<unknown>): Promise<void> {
  try {
    await main();
  } catch (error) {
    if (!(error instanceof MergebookError)) throw error;
    console.error(error.message);
    process.exitCode = error.exitStatus;
  }
}
