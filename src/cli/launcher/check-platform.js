import { exitWithError } from '../../process/exit.js';

/** Equal to `engines.node` in package.json. */
const MINIMUM_NODE_MAJOR = 26;

/** Exits with a one-line error on an unsupported operating system or Node version. @returns {void} */
export function checkPlatform() {
  if (process.platform === 'win32') {
    exitWithError('mergebook does not run on native Windows. Run it in WSL: https://learn.microsoft.com/windows/wsl/');
  }
  if (parseInt(process.versions.node, 10) < MINIMUM_NODE_MAJOR) {
    exitWithError(`mergebook requires Node ${MINIMUM_NODE_MAJOR} or later, but this is Node ${process.versions.node}.`);
  }
}
