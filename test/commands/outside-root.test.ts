import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CLI, runCli } from '../support/cli.ts';
import { readDirectoryFiles } from '../support/directory-files.ts';
import { Repo, writeFiles } from '../support/repo.ts';
import { startServerProcess } from '../support/server-process.ts';

test("components load where Astro's root is under another top-level directory than they are", async () => {
  const otherDirectory = mkdtempSync(join(process.platform === 'linux' ? '/dev/shm' : '/tmp', 'mergebook-test-'));
  onTestFinished(() => rmSync(otherDirectory, { recursive: true, force: true }));
  const repo = new Repo();
  repo.commit('Start');
  writeFiles(repo.path, {
    'mergebook.yaml': 'components: { Footer: Footer.astro }',
    'Footer.astro': '<footer>Mine</footer><style>footer { order: 41 }</style><script>document.title = "Set"</script>',
  });
  const options = { cwd: repo.path, env: { MERGEBOOK_CACHE: join(otherDirectory, 'cache') } };

  const out = join(otherDirectory, 'site');
  const { status, stderr } = await runCli(['build', '--out', out], options);
  expect(status, stderr).toBe(0);
  expect(readFileSync(join(out, 'index.html'), 'utf8')).toContain('Mine</footer>');
  const assets = Object.values(readDirectoryFiles(join(out, '_astro'))).join();
  expect(assets).toMatch(/order:41/);
  expect(assets).toMatch(/document\.title=.Set/);

  const { url } = await startServerProcess([CLI, 'dev', '--port', '0'], options);
  const html = await (await fetch(url)).text();
  expect(html).toMatch(/order: ?41/);
  const scriptUrls = [...html.matchAll(/src="([^"]+type=script[^"]*)"/g)].map(([, src]) =>
    src!.replaceAll('&amp;', '&'),
  );
  const statuses = await Promise.all(scriptUrls.map(async (src) => (await fetch(new URL(src, url))).status));
  expect(statuses).toEqual([200, 200]);
});
