import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRange, createFetchFixture } from '../../../test/support/github-fetch.ts';
import { respondWith, TOKEN } from '../../../test/support/github.ts';
import { writeFiles } from '../../../test/support/repo.ts';

const DIRECTORY = 'github/github.com/example/widget';

/** As the first release wrote it. Every later release must open this. */
const FORMAT_1 = `{"formatVersion":1,"asOf":"2020-01-01T01:00:00.000Z","pullRequests":[[1,{"title":"From the cache",
"body":"Kept.","headRefName":"dial","updatedAt":"2020-01-01T01:00:00Z","author":{"__typename":"User","login":"ada"},
"milestone":{"title":"v1.0"},"labels":{"nodes":[{"name":"sig/ui"}]}}],[2,null]]}`;

test('opens a cache of format 1', async () => {
  const { github, fetch, cacheDirectory } = await createFetchFixture(1);
  writeFiles(join(cacheDirectory, DIRECTORY), { '0.json': FORMAT_1 });

  expect(await fetch([1, 2])).toMatchObject([
    { pullRequest: { title: 'From the cache', body: 'Kept.' }, login: 'ada', labels: ['sig/ui'], milestone: 'v1.0' },
  ]);
  expect(github.takeAsked()).toEqual([]);
});

test('fetches a format 1 entry again if the list of edits does not reach its merge status', async () => {
  const { github, fetch, cacheDirectory } = await createFetchFixture(300);
  const asOf = new Date(github.time).toISOString();
  writeFiles(join(cacheDirectory, DIRECTORY), { '0.json': FORMAT_1.replace('2020-01-01T01:00:00.000Z', asOf) });

  expect(await fetch([1, 2])).toMatchObject([{ pullRequest: { title: 'Change 1' } }]);
  expect(github.takeAsked()).toEqual([1]);
});

test.each([
  ['empty', ''],
  ['cut short', FORMAT_1.slice(0, 90)],
  ['zeroed', '\0'.repeat(500)],
  ['of the wrong shape', FORMAT_1.replace('"Kept."', '5')],
  ['of a later format', FORMAT_1.replace('"formatVersion":1', '"formatVersion":2')],
])('a file that is %s is rebuilt, and the others are kept', async (_, content) => {
  const { github, fetch, cacheDirectory, reported } = await createFetchFixture(260);
  const records = await fetch();
  writeFiles(join(cacheDirectory, DIRECTORY), { '250.json': content });
  github.takeAsked();

  expect(await fetch()).toEqual(records);
  expect(github.takeAsked()).toEqual(createRange(250, 260));
  await fetch();
  expect(reported.warnings).toEqual([expect.stringContaining('is damaged')]);
});

test('holds no token, and no file that a killed build left half written', async () => {
  const { fetch, cacheDirectory } = await createFetchFixture(2);
  const directory = writeFiles(join(cacheDirectory, DIRECTORY), { '0.json.abc.tmp': '{"form' });
  await fetch();

  expect(readdirSync(directory)).toEqual(['0.json']);
  expect(readFileSync(join(directory, '0.json'), 'utf8')).not.toContain(TOKEN);
});

test('is kept apart for each host, whatever the case of the name', async () => {
  const { github, fetch } = await createFetchFixture(1);
  for (const url of ['github.com/example/widget', 'github.com/Example/Widget', 'git.example.org/example/widget']) {
    await fetch([1], { forge: { type: 'github', url: `https://${url}` } });
  }
  expect(github.takeAsked()).toEqual([1, 1]);
});

test('a directory that cannot be written is named', async () => {
  const { fetch, cacheDirectory } = await createFetchFixture(1);
  writeFiles(cacheDirectory, { github: 'a file in the way' });

  await expect(fetch()).rejects.toThrow(
    `Cannot write the cache of pull requests to ${join(cacheDirectory, DIRECTORY)}`,
  );
});

test('edits that a failed build found but did not fetch are not forgotten', async () => {
  const { github, fetch } = await createFetchFixture(120);
  await fetch();
  for (const number of createRange(1, 60)) github.set(number, { body: 'Edited.' });
  github.faults.push(() => false, respondWith(401, { message: 'Bad credentials' }));
  await expect(fetch()).rejects.toThrow('Bad credentials');
  github.takeAsked();

  expect((await fetch()).filter(({ pullRequest }) => pullRequest?.body === 'Edited.')).toHaveLength(60);
  expect(github.takeAsked()).toEqual(createRange(51, 60));
});

test('after SIGKILL, the next build goes on from the last batch and sees what was edited meanwhile', async () => {
  const { github, all, fetch, cacheDirectory, reported } = await createFetchFixture(150);
  const script = `
    import { fetchPullRequests } from ${JSON.stringify(new URL('./fetch-pull-requests.ts', import.meta.url))};
    const forge = { type: 'github', url: 'https://github.com/example/widget' };
    await fetchPullRequests([${all}], { forge, cacheDirectory: ${JSON.stringify(cacheDirectory)}, reporter: { progress() {} } });`;
  const build = spawn(process.execPath, ['--input-type=module', '--eval', script], { env: github.environment });
  github.faults.push(
    () => false,
    () => false,
    () => build.kill('SIGKILL'),
  );
  expect(await once(build, 'exit')).toEqual([null, 'SIGKILL']);
  github.set(7, { body: 'Edited.' });
  github.takeAsked();

  expect(await fetch()).toHaveLength(150);
  expect(github.takeAsked()).toEqual([7, ...createRange(101, 150)]);
  expect(reported.warnings).toEqual([]);
});

test('a slow build that overwrites the work of a later one leaves nothing stale', async () => {
  const { github, fetch, reported } = await createFetchFixture(100);
  github.faults.push(
    () => false,
    async () => {
      for (const number of [1, ...createRange(1001, 1020)]) github.set(number, { body: 'Edited.' });
      expect((await fetch())[0]?.pullRequest?.body).toBe('Edited.');
      return false;
    },
  );
  expect((await fetch())[0]?.pullRequest?.body).toBe('');

  expect((await fetch())[0]?.pullRequest?.body).toBe('Edited.');
  expect(reported.warnings).toEqual([]);
});

test('builds that run at once all get everything', async () => {
  const { fetch, reported } = await createFetchFixture(300);
  const results = await Promise.all([fetch(), fetch(), fetch()]);

  expect([...results, await fetch()].map((records) => records.length)).toEqual([300, 300, 300, 300]);
  expect(reported.warnings).toEqual([]);
});
