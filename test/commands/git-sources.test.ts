import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import serveStatic from 'serve-static';
import { expect, it, onTestFinished } from 'vitest';
import { runCli, type RunOptions } from '../support/cli.ts';
import { readDirectoryFiles } from '../support/directory-files.ts';
import { mergeBackport } from '../support/history.ts';
import { formatNoteBlock, Repo, createTempDirectory, writeFiles } from '../support/repo.ts';

function createProject() {
  const repo = new Repo();
  repo.commit('Start');
  repo.tag('v1.0.0');
  repo.pr(1, 'Fix', { body: `Fixes #9\n/sig node\n/kind bug\n${formatNoteBlock('Fixed.')}`, files: { 'src/a': '1' } });
  repo.tag('v1.1.0');
  repo.branch('release-1.0', 'v1.0.0');
  mergeBackport(repo, 2, [1]);
  repo.tag('v1.0.1');
  repo.checkout('main');
  repo.git('config', 'uploadpack.allowFilter', 'true');
  return repo;
}

async function exportJson(args: string[], options: RunOptions = {}) {
  const { status, stdout, stderr } = await runCli(['export', '--format', 'json', ...args], options);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

it('exports the documented fields', async () => {
  const repo = createProject();
  const data = await exportJson([repo.path, '--from', '1.0.1', '--to', 'v1.1.0']);
  expect(data.formatVersion).toBe(1);
  expect(data.project).toMatchObject({ name: 'widget', forge: { url: 'https://github.com/example/widget' } });
  expect(data.changes[1]).toMatchObject({
    id: '1',
    pr: 1,
    commit: repo.git('rev-parse', 'main'),
    title: 'Fix',
    author: 'contributor',
    note: 'Fixed.',
    noteStatus: 'note',
    actionRequired: false,
    sigs: ['node'],
    sigSource: 'stated',
    kinds: ['bug'],
    areas: [],
    backportOf: [],
    reverts: [],
    batch: [],
    fixes: ['#9'],
    releasedIn: [
      { tag: 'v1.1.0', via: null },
      { tag: 'v1.0.1', via: '2' },
    ],
  });
  expect(data.changes[2]).toMatchObject({ note: null, noteStatus: 'missing', backportOf: [1], sigs: ['node'] });
  expect(data.releases[1]).toMatchObject({ tag: 'v1.0.1', previous: 'v1.0.0', changes: ['2'] });
  expect(data.upgrade).toMatchObject({ from: 'v1.0.1', to: 'v1.1.0', gained: [], alreadyRunning: ['1'], lost: [] });
});

it('reads the same history from a checkout, its subdirectory, a bare clone, a blobless one and a URL', async () => {
  const repo = createProject();
  const [directory, url] = [createTempDirectory(), `file://${repo.path}`];
  repo.git('clone', '--bare', url, join(directory, 'bare.git'));
  repo.git('clone', '--no-checkout', '--filter=blob:none', url, join(directory, 'blobless'));
  writeFiles(repo.path, { 'package.json': '{}' });
  const before = readDirectoryFiles(repo.path);
  const { changes, releases } = await exportJson([], { cwd: join(repo.path, 'src') });
  for (const source of ['.', join(directory, 'bare.git'), join(directory, 'blobless'), url]) {
    const env = { MERGEBOOK_CACHE: directory, GIT_DIR: join(directory, 'elsewhere') };
    expect(await exportJson([source], { cwd: repo.path, env })).toMatchObject({ changes, releases });
  }
  expect(readDirectoryFiles(repo.path)).toEqual(before);
});

it("follows a URL's new and deleted tags on the next run", async () => {
  const repo = createProject();
  const options = { env: { MERGEBOOK_CACHE: createTempDirectory() } };
  await exportJson([`file://${repo.path}`], options);
  repo.pr(3, 'Newer');
  repo.tag('v1.2.0');
  repo.git('tag', '--delete', 'v1.0.1');
  const { releases } = await exportJson([`file://${repo.path}`], options);
  expect(releases.map(({ tag }: { tag: string }) => tag)).toEqual(['v1.0.0', 'v1.1.0', 'v1.2.0']);
});

it("uses a URL's password, and writes it nowhere", async () => {
  const repo = createProject();
  repo.git('update-server-info');
  const send = serveStatic(repo.path, { dotfiles: 'allow' });
  const server = createServer((request, response) => {
    if (request.headers.authorization === `Basic ${btoa('me:s3cret')}`)
      send(request, response, () => response.writeHead(404).end());
    else response.writeHead(401, { 'WWW-Authenticate': 'Basic realm="git"' }).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const env = {
    MERGEBOOK_CACHE: createTempDirectory(),
    no_proxy: '127.0.0.1',
    GIT_TERMINAL_PROMPT: '0',
    GIT_CONFIG_GLOBAL: '/dev/null',
  };

  const good = await runCli(['export', '--format=json', `http://me:s3cret@${host}/.git`], { env });
  const bad = await runCli(['export', '--format=json', `http://me:s3cret@${host}/missing.git`], { env });
  expect(JSON.parse(good.stdout).releases).toHaveLength(3);
  expect(bad.stderr).toContain(`Cannot fetch http://${host}/missing.git`);
  expect(JSON.stringify([good, bad, readDirectoryFiles(env.MERGEBOOK_CACHE)])).not.toContain('s3cret');
});
