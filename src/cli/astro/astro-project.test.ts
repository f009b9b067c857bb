import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import astroManifest from 'astro/package.json' with { type: 'json' };
import { expect, test } from 'vitest';
import manifest from '../../../package.json' with { type: 'json' };
import { addTestHistory } from '../../../test/support/astro-host.ts';
import { runCli } from '../../../test/support/cli.ts';
import { findFilesContaining } from '../../../test/support/directory-files.ts';
import { Repo, writeFiles } from '../../../test/support/repo.ts';

test('the version range admits only the installed minor version, whose JavaScript API these tests exercise', () => {
  const [major, minor] = astroManifest.version.split('.');
  expect(manifest.dependencies.astro).toMatch(new RegExp(`^~${major}\\.${minor}\\.\\d+$`));
});

test("no other module imports Astro's experimental JavaScript API", () => {
  const sourceDirectory = join(import.meta.dirname, '../..');
  const importers = findFilesContaining(sourceDirectory, 'astro').filter(
    (file) =>
      !file.endsWith('.test.ts') &&
      /import\('astro'\)(?!\.)|^import (?!type)[^;]* from 'astro(\/container)?';/m.test(
        readFileSync(join(sourceDirectory, file), 'utf8'),
      ),
  );
  expect(importers).toEqual(['cli/astro/astro-project.ts']);
});

test("build() uses only the inline configuration, prints nothing, and writes nothing into the user's project", async () => {
  const repo = addTestHistory(new Repo());
  const failingModule = "throw new Error('The configuration of the project was loaded.');";
  repo.commit('Add a site', { files: { 'astro.config.mjs': failingModule, 'postcss.config.mjs': failingModule } });
  expect(await runCli(['build', '--quiet'], { cwd: repo.path })).toEqual({ status: 0, stdout: '', stderr: '' });
  expect(repo.git('status', '--porcelain', '--ignored')).toBe('?? dist/');
});

test("build() rejects with a compiler error's file and message", async () => {
  const cwd = writeFiles(addTestHistory(new Repo()).path, {
    'mergebook.yaml': 'components: { Footer: Footer.astro }',
    'Footer.astro': '---\nconst = 1;\n---\n',
  });
  const { status, stderr } = await runCli(['build', '--quiet'], { cwd });
  expect({ status, stderr }).toEqual({
    status: 1,
    stderr: expect.stringMatching(/^Error: Astro could not.*Footer\.astro/s),
  });
  expect(stderr).not.toMatch(/^\s+at /m);
});
