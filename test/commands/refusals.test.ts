import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { serializeManifest } from '../../src/cli/output/output-manifest.ts';
import { runCli, type RunOptions } from '../support/cli.ts';
import { readDirectoryFiles } from '../support/directory-files.ts';
import { Repo, createTempDirectory, writeFiles } from '../support/repo.ts';

function createSmallRepo() {
  const repo = new Repo();
  repo.commit('Start');
  repo.pr(1, 'First');
  repo.tag('v1.0.0');
  return repo;
}

/** Runs the command in an empty directory, which must be empty afterwards too. */
async function expectRefusal(
  args: string[],
  message: RegExp,
  { status = 1, env }: RunOptions & { status?: number } = {},
) {
  const cwd = createTempDirectory();
  const result = await runCli(args, { cwd, ...(env && { env }) });
  expect(result.stderr).toMatch(message);
  expect(result.stderr).not.toMatch(/^\s+at /m);
  expect({ status: result.status, stdout: result.stdout, left: readdirSync(cwd) }).toEqual({
    status,
    stdout: '',
    left: [],
  });
  return result.stderr;
}

describe('a source that cannot be used', () => {
  it('is no repository', () =>
    expectRefusal(['build', '--out', 'a/b/c'], /is not a git repository\. Run mergebook in one/));

  it('does not exist', () => expectRefusal(['build', 'nowhere'], /nowhere does not exist/));

  it('is a directory inside a repository', () => {
    const repo = createSmallRepo();
    writeFiles(repo.path, { 'docs/a.md': 'A' });
    return expectRefusal(['build', join(repo.path, 'docs')], / inside .*set "paths"/);
  });

  it('is empty', () => expectRefusal(['build', new Repo().path], /has no commits yet/));

  it('is shallow', () => {
    const [repo, clone] = [createSmallRepo(), createTempDirectory()];
    repo.git('clone', '--depth=1', `file://${repo.path}`, clone);
    return expectRefusal(['build', clone], /shallow clone.*\n.*git fetch --unshallow/);
  });

  it('belongs to another user', () =>
    expectRefusal(['build', createSmallRepo().path], /another user owns it.*\n.*safe\.directory/, {
      env: { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1', GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' },
    }));

  it('is one of two repositories', () =>
    expectRefusal(['build', createSmallRepo().path, createSmallRepo().path], /one repository/, { status: 2 }));

  it('needs git, which is missing', () =>
    expectRefusal(['build', createSmallRepo().path], /git was not found.*Install it/, {
      env: { PATH: createTempDirectory() },
    }));
});

describe('a usage error', () => {
  it.each([
    [['build', '--otu', 'x'], /unknown option '--otu'.*\n.*--out/],
    [['biuld'], /unknown command 'biuld'/],
    [['build', '--site', 'example.org'], /--site/],
    [['export'], /--format/],
    [['export', '--format', 'xml'], /Allowed choices/],
    [['export', '--format', 'mdx'], /Name their directory with --out/],
    [['export', '--format', 'json', '--from', 'v1.0.0'], /--from needs --to/],
  ])('%j', (args, message) => expectRefusal(args, message, { status: 2 }));

  it('names the tag nearest to an unknown one', () =>
    expectRefusal(
      ['export', createSmallRepo().path, '--format=json', '--out=a.json', '--to=v1.0.1'],
      /no release v1\.0\.1\. Did you mean v1\.0\.0\?/,
      { status: 2 },
    ));
});

describe('an output directory that may not be replaced', () => {
  it("contains the user's files, also through a symlink", async () => {
    const out = writeFiles(createTempDirectory(), { 'thesis.tex': 'Years of work' });
    const link = join(createTempDirectory(), 'link');
    symlinkSync(out, link);
    for (const path of [out, link]) {
      await expectRefusal(['build', createSmallRepo().path, '--out', path], /did not make, such as thesis\.tex.*--out/);
    }
    await expectRefusal(['export', createSmallRepo().path, '--format=mdx', '--out', out], /did not make/);
    await expectRefusal(['build', createSmallRepo().path, '--out', join(out, 'thesis.tex')], /is a file/);
    expect(readDirectoryFiles(out)).toEqual({ 'thesis.tex': 'Years of work' });
  });

  it("is the source, or inside git's directory", async () => {
    const repo = createSmallRepo();
    const before = readDirectoryFiles(repo.path);
    await expectRefusal(['build', repo.path, '--out', repo.path], /mergebook reads from/);
    await expectRefusal(['build', repo.path, '--out', join(repo.path, '.git/refs/tags/site')], /git's own directory/);
    expect(readDirectoryFiles(repo.path)).toEqual(before);
  });

  it('was written by mergebook, but now contains the maps', () => {
    const out = writeFiles(createTempDirectory(), {
      'mergebook-site.json': serializeManifest([]),
      'maps/1.yaml': 'pr: 1',
    });
    return expectRefusal(
      ['build', createSmallRepo().path, '--out', out, '--maps', join(out, 'maps')],
      /mergebook reads from .*maps/,
    );
  });

  it('was written by mergebook, but now contains the advisories', () => {
    const directory = writeFiles(createTempDirectory(), {
      'mergebook.yaml': 'advisories: [out/osv]',
      'out/mergebook-site.json': serializeManifest([]),
      'out/osv/1.json': '{ "id": "OSV-2099-1" }',
    });
    return expectRefusal(
      ['build', createSmallRepo().path, '--out', join(directory, 'out'), '--config', join(directory, 'mergebook.yaml')],
      /mergebook reads from .*osv/,
    );
  });
});
