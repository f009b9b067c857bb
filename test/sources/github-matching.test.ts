import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { MockGitHubServer, type PullRequest } from '../support/github.ts';
import { readTestHistory } from '../support/history.ts';
import { importHistory } from '../support/import-history.ts';
import { formatNoteBlock, Repo, createTempDirectory, writeFiles } from '../support/repo.ts';

afterEach(() => vi.unstubAllEnvs());

const NOTE = 'From GitHub.';
const OTHER_COMMIT = 'f'.repeat(40);
const UNRELATED = { 'pull requests that are not the change with their number': ['#7'] };
const UNMERGED = { 'pull requests that are not merged': ['#7'] };

async function startGitHub(fields: PullRequest) {
  const github = await MockGitHubServer.start();
  github.set(7, { title: 'Add a brass dial', body: formatNoteBlock(NOTE), mergeCommit: OTHER_COMMIT, ...fields });
  const cacheDirectory = createTempDirectory();
  for (const [name, value] of Object.entries(github.environment)) vi.stubEnv(name, value);
  vi.stubEnv('MERGEBOOK_CACHE', cacheDirectory);
  return { github, cacheDirectory };
}

async function expectResult(repo: { path: string }, skipped: object | null) {
  const history = await readTestHistory(repo, { github: true, forge: { url: 'https://github.com/example/widget' } });
  expect(history.change(7).note).toBe(skipped ? null : NOTE);
  expect(history.reported.skipped).toEqual(skipped ?? {});
}

test.each<[string, string, PullRequest, object | null]>([
  ['a mistyped number', 'Oil the hinge (#7)', {}, UNRELATED],
  ['a title that shares a few words', 'Add a hinge (#7)', {}, UNRELATED],
  ['imported history', 'Merge pull request #7 from ada/patch-1\n\nOil the hinge', { branch: 'patch-1' }, UNRELATED],
  ['an open pull request', 'Add a brass dial (#7)', { state: 'OPEN' }, UNMERGED],
  ['an abandoned pull request', 'Oil the hinge (#7)', { state: 'CLOSED' }, UNMERGED],
  ['a rewritten squash', 'feat(ui): add a brass dial (#7)', {}, null],
  ['a rewritten merge', 'Merge pull request #7 from ada/dial\n\nOld title', { branch: 'dial' }, null],
  ['a merge by closing', 'Add a brass dial (#7)', { state: 'CLOSED' }, null],
  ['a reworded merge by closing', 'Support knobs (#7)\n\nCloses #7', { state: 'CLOSED' }, null],
])('%s', async (_, message, fields, skipped) => {
  const repo = new Repo();
  repo.commit(message);
  await startGitHub(fields);
  await expectResult(repo, skipped);
});

test('the merge commit matches whatever the title is', async () => {
  const repo = new Repo();
  await startGitHub({ mergeCommit: repo.commit('Support knobs (#7)') });
  await expectResult(repo, null);
});

test('a rebase matches by its last commit', async () => {
  const { path } = importHistory([{ message: 'Support knobs (#7)' }, { message: 'Test knobs', parents: [0] }]);
  await startGitHub({ mergeCommit: new Repo().git('-C', path, 'rev-parse', 'main') });
  await expectResult({ path }, null);
});

test('an equal title does not match if another commit merged the pull request', async () => {
  const repo = new Repo();
  repo.commit('Start');
  repo.pr(7, 'Add a brass dial', { branch: 'imported' });
  await startGitHub({ mergeCommit: repo.pr(7, 'Add a brass dial') });
  await expectResult(repo, UNRELATED);
});

test.each([
  ['MERGED', null],
  ['OPEN', UNMERGED],
] as const)('a cache entry of version 0.1.0 is kept, and gains the state %s', async (state, skipped) => {
  const repo = new Repo();
  const mergeCommit = repo.commit('Support knobs (#7)');
  const { github, cacheDirectory } = await startGitHub({ state, mergeCommit, body: 'Not fetched again.' });
  const updatedAt = '2020-01-01T01:00:00Z';
  const entry = { title: 'Dial', body: formatNoteBlock(NOTE), headRefName: 'dial', updatedAt };
  const pullRequests = [[7, { ...entry, author: null, milestone: null, labels: null }]];
  for (let number = 1000; number < 1050; number++) github.set(number);
  writeFiles(join(cacheDirectory, 'github/github.com/example/widget'), {
    '0.json': JSON.stringify({ formatVersion: 1, asOf: new Date(github.time), pullRequests }),
  });

  await expectResult(repo, skipped);
  expect(github.takeAsked()).toEqual([]);
});
