import { constants } from 'node:os';

export const TERMINATION_SIGNALS = /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP']);

/** The status that a shell reports for `signal`. @param {NodeJS.Signals} signal @returns {number} */
export const getSignalExitStatus = (signal) => 128 + constants.signals[signal];

/** @param {string} message @returns {never} */
export function exitWithError(message) {
  console.error(message);
  process.exit(1);
}
