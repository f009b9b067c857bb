import { mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_DIRECTORY } from '../../src/integration/package-directory.ts';
import { runAstro, startAstroServer } from '../support/astro-host.ts';
import { copyCheckout } from '../support/install-package.ts';
import { createTempDirectory } from '../support/repo.ts';

test('in a checkout, astro build and astro dev show the sample', async () => {
  // A copy, so that the test does not disturb a dev server in the real checkout.
  const checkout = copyCheckout(realpathSync(createTempDirectory()));
  const packagesDirectory = join(PACKAGE_DIRECTORY, 'node_modules');
  mkdirSync(join(checkout, 'node_modules'));
  for (const name of readdirSync(packagesDirectory).filter((entry) => !entry.startsWith('.'))) {
    symlinkSync(join(packagesDirectory, name), join(checkout, 'node_modules', name));
  }

  expect(await runAstro(PACKAGE_DIRECTORY, checkout, 'build')).toMatchObject({ status: 0 });
  expect(readFileSync(join(checkout, 'dist/pr/1131/index.html'), 'utf8')).toContain('power cut');
  expect(readFileSync(join(checkout, 'content/merges/1131.mdx'), 'utf8')).toContain('power cut');
  const { url } = await startAstroServer(PACKAGE_DIRECTORY, checkout, 'dev');
  expect(await (await fetch(new URL('/pr/1131/', url))).text()).toContain('power cut');
}, 300_000);
