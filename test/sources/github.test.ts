import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { MockGitHubServer, TOKEN } from '../support/github.ts';
import { readTestHistory } from '../support/history.ts';
import { formatNoteBlock, Repo, createTempDirectory, writeFiles } from '../support/repo.ts';

async function setUp() {
  const repo = new Repo();
  repo.commit('Start');
  repo.pr(1, 'Add a dial');
  repo.pr(2, 'Oil the dial');
  const github = await MockGitHubServer.start();
  github.set(1, {
    body: `Why.\r\n\r\n${formatNoteBlock('There is a dial.')}`,
    labels: ['sig/ui', 'enhancement'],
    milestone: 'v1.0',
  });
  github.set(2, { labels: ['release-note-none'], author: null });
  const env = { ...github.environment, MERGEBOOK_CACHE: createTempDirectory() };
  const run = (args: string[], overrides = {}) =>
    runCli([...args, '--github'], { cwd: repo.path, env: { ...env, ...overrides } });
  return { repo, github, run };
}

test('--github adds notes and labels, and the next run shows an edit', async () => {
  const { repo, github, run } = await setUp();
  writeFiles(repo.path, { 'mergebook.yaml': 'labels:\n  enhancement: kind/feature' });
  const first = await run(['export', '--format', 'json']);

  expect(JSON.parse(first.stdout).changes.slice(1)).toMatchObject([
    { pr: 1, note: 'There is a dial.', sigs: ['ui'], sigSource: 'stated', kinds: ['feature'], milestone: 'v1.0' },
    { pr: 2, noteStatus: 'none', author: 'contributor' },
  ]);
  expect(first.stdout + first.stderr).not.toContain(TOKEN);
  expect(first.stderr).not.toContain('With --github');

  github.takeAsked();
  github.set(1, { body: formatNoteBlock('There is a brass dial.') });
  expect((await run(['export', '--format', 'json'])).stdout).toContain('There is a brass dial.');
  expect(github.takeAsked()).toEqual([1]);
});

test('a build that cannot fetch fails with the reason and writes no site', async () => {
  const { repo, run } = await setUp();
  const { status, stderr } = await run(['build'], { GITHUB_TOKEN: 'expired-token' });

  expect(status).toBe(1);
  expect(stderr).toContain('Bad credentials');
  expect(stderr).not.toMatch(/expired-token|^\s+at /m);
  expect(existsSync(join(repo.path, 'dist'))).toBe(false);
});

test('--github without a remote says what to set', async () => {
  const { repo, github, run } = await setUp();
  repo.git('remote', 'remove', 'origin');

  expect(await run(['export', '--format', 'json'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('forge.url'),
  });
  expect(github.requests).toEqual([]);
});

test('the summary suggests --github only where most merges are bare and the forge is GitHub', async () => {
  const repo = new Repo();
  repo.commit('Start');
  repo.pr(1, 'Add a dial');
  expect((await readTestHistory(repo)).reported.hints).toContainEqual(expect.stringContaining('--github'));
  expect((await readTestHistory(repo, { forge: { type: 'gitea' } })).reported.hints.join()).not.toContain('--github');
  repo.pr(2, 'Oil the dial', { body: 'It squeaked.' });
  expect((await readTestHistory(repo)).reported.hints.join()).not.toContain('--github');
});
