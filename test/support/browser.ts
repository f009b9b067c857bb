import { chromium } from 'playwright-core';
import { getSharedFixture } from './shared-fixtures.ts';

/** Launches headless Chromium. The caller must close it. */
export async function launchBrowser() {
  return chromium.launch({
    executablePath: await getSharedFixture('chromium'),
    args: ['--disable-gpu', '--disable-quic'],
  });
}
