import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { configSchema } from '../../src/config/schema.ts';
import { CLI, runProcess, runCli } from '../support/cli.ts';
import { readDirectoryFiles } from '../support/directory-files.ts';
import { Repo, createTempDirectory, writeFiles } from '../support/repo.ts';

const WORKFLOW = '.github/workflows/mergebook.yml';
const SCHEDULE = '.github/workflows/mergebook-schedule.yml';
const TARBALL = '.github/mergebook.tgz';
const runInit = (cwd: string, spec = 'git+https://git.example.org/mergebook.git#v1') =>
  runCli(['init', '--package', spec], { cwd });
const readRepoFile = (repo: Repo, file: string) => readFileSync(join(repo.path, file), 'utf8');

test('writes to the repository root, for its default branch, and prints the next steps', async () => {
  const repo = new Repo();
  repo.commit('Start', { files: { 'src/a.txt': '' } });
  repo.git('branch', '--move', 'trunk');
  repo.branch('topic');
  const { status, stdout } = await runInit(join(repo.path, 'src'), 'a: b # c');
  expect(status).toBe(0);
  expect(stdout).toContain('https://github.com/example/widget/settings/pages');
  expect(stdout).toContain(`git add --force ../mergebook.yaml ../${SCHEDULE} ../${WORKFLOW}\n`);
  expect(parse(readRepoFile(repo, WORKFLOW))).toMatchObject({
    on: { push: { branches: ['trunk'] } },
    env: { MERGEBOOK_PACKAGE: 'a: b # c' },
  });
});

test('every setting that it suggests is valid once uncommented', async () => {
  const repo = new Repo();
  await runInit(repo.path);
  const written = readRepoFile(repo, 'mergebook.yaml');
  expect(parse(written)).toBeNull();
  const settings = configSchema.parse(parse(written.replace(/^# (?= *\w+:)/gm, '')));
  expect(settings).toMatchObject({ title: 'My project', sigs: { storage: { name: 'Storage' } } });
});

test('overwrites nothing, and writes no second configuration', async () => {
  const repo = new Repo();
  repo.commit('Start', { files: { 'mergebook.json': '{}', [WORKFLOW]: 'mine', '.github/mergebook.tgz': 'mine' } });
  const { status, stdout, stderr } = await runCli(['init'], { cwd: repo.path });
  expect(stderr).toContain(`${TARBALL} is not a valid tarball`);
  expect([status, stdout.match(/^Kept /gm)?.length]).toEqual([0, 3]);
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('writes nothing outside a repository, with a credential, or when npm fails', async () => {
  const repo = new Repo();
  expect((await runInit(createTempDirectory())).stderr).toContain('is not a git repository');
  expect((await runInit(repo.path, 'git+https://me:secret@git.example.org/m.git')).status).toBe(2);
  const regularFile = join(writeFiles(createTempDirectory(), { file: '' }), 'file');
  const { status, stderr } = await runCli(['init'], { cwd: repo.path, env: { npm_config_cache: regularFile } });
  expect([status, stderr]).toEqual([1, expect.stringContaining('--package')]);
  expect(existsSync(join(repo.path, 'mergebook.yaml'))).toBe(false);
});

test('the workflow passes on the default branch, and only a separate workflow has a schedule', async () => {
  const repo = new Repo();
  await runInit(repo.path);
  const [workflow, schedule] = [WORKFLOW, SCHEDULE].map((file) => parse(readRepoFile(repo, file)));
  expect(Object.keys(workflow.on)).toEqual(['push', 'workflow_dispatch']);
  expect(workflow.jobs.build.steps).toContainEqual(
    expect.objectContaining({
      run: expect.stringContaining('mergebook build'),
      env: expect.objectContaining({ MERGEBOOK_DEFAULT_BRANCH: '${{ github.event.repository.default_branch }}' }),
    }),
  );
  expect(Object.keys(schedule.on)).toEqual(['schedule']);
  expect(schedule.jobs.dispatch).toMatchObject({
    permissions: { actions: 'write' },
    steps: [{ run: expect.stringContaining('gh workflow run mergebook.yml') }],
  });
});

// A file size limit makes writes fail as a full disk does. One block holds the configuration but no workflow.
test.each([0, 1, 2])('leaves no partial file with a file size limit of %i blocks', async (blockCount) => {
  const [repo, reference] = [new Repo(), new Repo()];
  await runInit(reference.path, 'mergebook');
  const limited = ['-c', `ulimit -f ${blockCount}; exec "$@"`, 'sh', process.execPath, CLI];
  const result = await runProcess('sh', [...limited, 'init', '--package', 'mergebook'], { cwd: repo.path });
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('no space') });
  expect(readDirectoryFiles(reference.path)).toMatchObject(readDirectoryFiles(repo.path));
  expect((await runInit(repo.path, 'mergebook')).status).toBe(0);
  expect(readDirectoryFiles(repo.path)).toEqual(readDirectoryFiles(reference.path));
});

test.each([0, 20])('repairs a tarball truncated to %i bytes, and an empty workflow', async (byteCount) => {
  const repo = new Repo();
  writeFiles(repo.path, { [WORKFLOW]: '' });
  writeFileSync(join(repo.path, TARBALL), gzipSync('An archive that was cut short').subarray(0, byteCount));
  const { stdout } = await runCli(['init'], { cwd: repo.path });
  expect(stdout).toContain('truncated');
  expect(gunzipSync(readFileSync(join(repo.path, TARBALL))).includes('package/scripts/mergebook.js')).toBe(true);
  expect(readRepoFile(repo, WORKFLOW)).toContain('mergebook build');
});

test('writes no workflow for an existing tarball that it could not install', async () => {
  const repo = new Repo();
  writeFiles(repo.path, { [TARBALL]: '' });
  writeFileSync(join(repo.path, TARBALL), gzipSync('package/package.json'));
  const result = await runCli(['init'], { cwd: repo.path });
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('without a lockfile. Delete it') });
  expect(existsSync(join(repo.path, WORKFLOW))).toBe(false);
});

test('--check adds a workflow that is safe for forks, and installs as the other does', async () => {
  const repo = new Repo();
  await runInit(repo.path, 'widget-notes@1');
  const { stdout } = await runCli(['init', '--check', '--package', 'widget-notes@1'], { cwd: repo.path });
  expect(stdout).toContain('git add --force .github/workflows/mergebook-check.yml\n');
  const { on, permissions, env, jobs } = parse(readRepoFile(repo, '.github/workflows/mergebook-check.yml'));
  expect([Object.keys(on), permissions]).toEqual([['pull_request'], { contents: 'read' }]);
  expect(env).toEqual({ MERGEBOOK_PACKAGE: 'widget-notes@1' });
  const [checkout, ...steps] = jobs.check.steps;
  expect(checkout.with).toEqual({ 'fetch-depth': 0, 'persist-credentials': false });
  expect(steps).toEqual([
    ...parse(readRepoFile(repo, WORKFLOW)).jobs.build.steps.slice(2, 4),
    { run: 'mergebook check' },
  ]);
  expect(JSON.stringify(steps)).not.toContain('${{');
});
