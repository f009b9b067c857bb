import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { runProcess } from '../../test/support/cli.ts';
import { getSampleSite } from '../../test/support/sample-site.ts';
import { getSharedFixture } from '../../test/support/shared-fixtures.ts';

const SCRIPT = fileURLToPath(new URL('search.ts', import.meta.url));

test('benchmarks the sample site against stock Pagefind', async () => {
  const options = ['--queries', '14', '--runs', '1', '--browser', await getSharedFixture('chromium')];
  const { stdout, status } = await runProcess(process.execPath, [
    SCRIPT,
    (await getSampleSite()).directory,
    ...options,
  ]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/Words of a note: time +\| +\d+ ms \| +\d+ ms/);
  expect(stdout).toMatch(/Identifiers, first +\| +7 \| +100\.0% \| +[1-9]\d\.\d%/);
});
