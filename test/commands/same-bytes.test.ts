import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { readDirectoryFiles } from '../support/directory-files.ts';
import { createTempDirectory } from '../support/repo.ts';
import { getSampleSite } from '../support/sample-site.ts';

// The zones are a day apart, and Turkish has its own order and cases of letters.
const EAST = { TZ: 'Pacific/Kiritimati', LANG: 'tr_TR.UTF-8', LC_ALL: 'tr_TR.UTF-8' };
const WEST = { TZ: 'Pacific/Pago_Pago', LANG: 'ar_EG.UTF-8', LC_ALL: 'ar_EG.UTF-8' };

test('builds in other time zones, locales and directories give the same bytes', async () => {
  const { repository, site } = await getSampleSite();
  const build = async (env: typeof EAST) => {
    const out = join(createTempDirectory(), env.TZ);
    const { status, stderr } = await runCli(['build', '--out', out, '--site', site], { cwd: repository, env });
    expect(status, stderr).toBe(0);
    return readDirectoryFiles(out);
  };
  const [east, west] = await Promise.all([build(EAST), build(WEST)]);
  expect(Object.keys(east)).toEqual(Object.keys(west));
  expect(Object.keys(east)).toContain('index.html');
  expect(Object.keys(east).filter((file) => east[file] !== west[file])).toEqual([]);
});

test.each(['json', 'markdown'])('exports as %s in other time zones and locales give the same bytes', async (format) => {
  const { repository: cwd } = await getSampleSite();
  const [east, west] = await Promise.all(
    [EAST, WEST].map((env) => runCli(['export', '--format', format], { cwd, env })),
  );
  expect(east!.stdout).toContain('v1.1.0');
  expect(east!.stdout).toBe(west!.stdout);
});
