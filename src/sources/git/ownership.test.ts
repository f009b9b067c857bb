import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Repo } from '../../../test/support/repo.ts';
import { createRecordingReporter } from '../../../test/support/reporter.ts';
import { readOwnership } from './ownership.ts';

function repoWith(files: Record<string, string>) {
  const repo = new Repo();
  repo.commit('Start', { files });
  return repo;
}

async function read(directory: string) {
  const reporter = createRecordingReporter();
  return { ...(await readOwnership(directory, 'HEAD', reporter)), reported: reporter.reported };
}

it('reads OWNERS files as people write them', async () => {
  const { owners, reported } = await read(
    repoWith({
      OWNERS:
        '\uFEFF# Ours\r\napprovers:\r\n- Ada\r\n- 123\r\n- no\r\n-\r\nreviewers:\r\nlabels: SIG/Core\r\nemeritus_approvers: [cy]\r\n',
      'a/OWNERS': 'options:\n  no_parent_owners: true\nfilters:\n  "(?i)\\\\.GO$":\n    labels: [sig/go]\n',
      'b/OWNERS': '',
      'b/CO_OWNERS': '[',
    }).path,
  );
  expect([...owners.keys()]).toEqual(['', 'a', 'b']);
  expect(owners.get('')?.rules).toEqual([{ filter: null, labels: ['sig/core'], owners: ['ada', '123', 'no'] }]);
  expect(owners.get('a')?.noParentOwners).toBe(true);
  expect(['x/y.go', 'y.got'].map((path) => owners.get('a')?.rules[1]?.filter?.(path))).toEqual([true, false]);
  expect(reported.skipped).toEqual({});
});

it('ignores the OWNERS files of vendored projects', async () => {
  const directories = ['deps', 'deps/parser', 'lib/third_party/log/src', 'pkg/deps/graph', 'vendor/example.org/net'];
  const files = Object.fromEntries(directories.map((directory) => [`${directory}/OWNERS`, 'labels: [sig/a]']));
  const { owners, reported } = await read(repoWith({ ...files, 'deps/engine/OWNERS': 'file:../COMMON_OWNERS' }).path);
  expect([[...owners.keys()], reported.skipped]).toEqual([['deps', 'pkg/deps/graph'], {}]);
});

it('names and skips files that are broken or too large', async () => {
  const { owners, reported } = await read(
    repoWith({
      'big/OWNERS': '#'.repeat(4 * 2 ** 20),
      'filter/OWNERS': 'filters: {"(": {labels: [sig/a]}}',
      'good/OWNERS': 'labels: [sig/a]',
      'shape/OWNERS': 'labels: {sig: a}',
      'syntax/OWNERS': 'labels: [sig/a',
    }).path,
  );
  expect([...owners.keys()]).toEqual(['good']);
  expect(reported.skipped).toEqual({
    'ownership files over 3 MB': ['big/OWNERS'],
    'broken OWNERS files': ['filter/OWNERS', 'shape/OWNERS', 'syntax/OWNERS'],
  });
});

it('reads the first CODEOWNERS file, with teams but without people', async () => {
  const lines = [
    '# Teams',
    '/my\\ ui/\t@example/web @ada ada@example.org # @example/old',
    '/free/',
    '*a*a*a*a*a*a*b @example/web',
    '[Written word][2] @example/group/docs',
    '*.md',
  ];
  const { codeOwners, reported } = await read(
    repoWith({ '.github/CODEOWNERS': lines.join('\r\n'), CODEOWNERS: '* @example/other' }).path,
  );
  expect(codeOwners).toEqual([
    { pattern: '/my\\ ui/', teams: ['web'] },
    { pattern: '/free/', teams: [] },
    { pattern: '*.md', teams: ['docs'] },
  ]);
  expect(reported.skipped).toEqual({ 'CODEOWNERS patterns that are too complex': ['.github/CODEOWNERS:4'] });
});

describe('in a blobless clone', () => {
  const files = {
    'a/OWNERS': 'labels: [sig/a]',
    'b/OWNERS': 'labels: [sig/b]',
    CODEOWNERS: '/c/ @example/c',
    'c/x': 'x',
  };
  const packs = (clone: string) =>
    readdirSync(join(clone, 'objects/pack')).filter((name) => name.endsWith('.pack')).length;

  it('fetches the ownership files in one request, and only once', async () => {
    const repo = repoWith(files);
    const clone = repo.partialClone('blob:none');
    const before = packs(clone);
    const { owners, codeOwners } = await read(clone);
    expect([owners.size, codeOwners.length, packs(clone) - before]).toEqual([2, 1, 1]);

    rmSync(join(repo.path, '.git'), { recursive: true });
    const again = await read(clone);
    expect([again.owners.size, again.reported.warnings]).toEqual([2, []]);
  });

  it('says once that they cannot be had, and goes on', async () => {
    const repo = repoWith(files);
    const clone = repo.partialClone('blob:none');
    rmSync(join(repo.path, '.git'), { recursive: true });
    const { owners, reported } = await read(clone);
    expect(owners.size).toBe(0);
    expect(reported.warnings).toEqual([expect.stringContaining('lacks 3 of its OWNERS and CODEOWNERS files')]);
  });
});
