import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

// The headless shell is listed first: it opens a page in a third of the time.
const EXECUTABLE_NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];

function findOnPath(name: string) {
  const directories = (process.env.PATH ?? '').split(delimiter);
  return directories.map((directory) => join(directory, name)).find((file) => existsSync(file));
}

function findChromium() {
  const configuredPath = process.env.CHROME_PATH;
  if (configuredPath && !existsSync(configuredPath))
    throw new Error(`CHROME_PATH is ${configuredPath}, which does not exist.`);
  if (configuredPath) return configuredPath;
  return [...EXECUTABLE_NAMES.map(findOnPath), chromium.executablePath()].find((file) => file && existsSync(file));
}

function installChromium() {
  console.error('Installing Chromium for the browser tests. Set CHROME_PATH to use a browser that you have.');
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  const runCommand = (command: string, ...args: string[]) =>
    execFileSync(command, args, { env, stdio: ['ignore', 2, 2] });
  if (process.getuid?.() === 0 && findOnPath('apt-get')) {
    runCommand('apt-get', 'update', '-qq');
    runCommand('apt-get', 'install', '-qq', '--no-install-recommends', 'chromium-headless-shell', 'fonts-liberation');
  } else {
    runCommand('npx', '--no', 'playwright-core', 'install', '--no-shell', 'chromium');
  }
}

/** Returns the path of a Chromium executable, installing one if none is found. */
export function ensureChromium() {
  if (!findChromium()) installChromium();
  const executablePath = findChromium();
  if (!executablePath) throw new Error('Could not install Chromium. Install it yourself, or set CHROME_PATH.');
  return executablePath;
}
