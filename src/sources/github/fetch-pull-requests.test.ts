import { expect, test } from 'vitest';
import { createRange, createFetchFixture } from '../../../test/support/github-fetch.ts';

test('gives the texts, labels, author and milestone of each pull request', async () => {
  const { github, fetch } = await createFetchFixture(0);
  github.set(7, { title: 'Add a dial', body: 'It turns.', branch: 'dial', labels: ['sig/ui'], milestone: 'v1.2' });

  expect(await fetch([7, 7])).toEqual([
    {
      origin: 'github',
      pr: 7,
      pullRequest: { title: 'Add a dial', body: 'It turns.', branch: 'dial' },
      labels: ['sig/ui'],
      login: 'contributor',
      milestone: 'v1.2',
    },
  ]);
});

test('a deleted author is unknown, and an app is named as everywhere else', async () => {
  const { github, fetch } = await createFetchFixture(2);
  github.set(1, { author: null });
  github.set(2, { author: { __typename: 'Bot', login: 'updater' } });

  expect((await fetch()).map(({ login }) => login)).toEqual([undefined, 'updater[bot]']);
});

test('a missing pull request is reported, and asked for again only once it exists', async () => {
  const { github, fetch, reported } = await createFetchFixture(2);

  expect((await fetch([1, 2, 3])).map(({ pr }) => pr)).toEqual([1, 2]);
  expect(reported.skipped).toEqual({ 'pull requests that GitHub does not have': ['#3'] });
  github.takeAsked();
  await fetch([1, 2, 3]);
  expect(github.takeAsked()).toEqual([]);
  github.set(3);
  expect((await fetch([1, 2, 3])).map(({ pr }) => pr)).toEqual([1, 2, 3]);
});

test('shows how far it has come and the time left', async () => {
  const { github, fetch, reported } = await createFetchFixture(150);
  github.intercept = () => {
    github.time += 60_000;
    return false;
  };
  await fetch();

  expect(reported.progress).toEqual(['50 of 150, about 2 min left', '100 of 150, about 60 s left', '150 of 150']);
});

test('spends quota at a rate that fits 33,000 pull requests into the 1,000 points of a workflow', async () => {
  const { github, fetch } = await createFetchFixture(3300);

  expect(await fetch()).toHaveLength(3300);
  expect(1000 - github.quota.remaining).toBe(67);
});

test('the next build asks only for what is new or was edited', async () => {
  const { github, fetch } = await createFetchFixture(600);
  const first = await fetch();
  github.takeAsked();

  expect(await fetch()).toEqual(first);
  expect(github.requests).toEqual([{ numbers: [] }]);

  github.set(3, { body: 'Edited.' });
  github.set(601);
  const records = await fetch(createRange(1, 601));
  expect(github.takeAsked()).toEqual([3, 601]);
  expect(records[2]?.pullRequest?.body).toBe('Edited.');
});

test('finds an edit that lies pages back in the list, and lists those pages only once', async () => {
  const { github, fetch } = await createFetchFixture(600);
  await fetch();
  for (const number of [5, ...createRange(1001, 1250)]) github.set(number, { body: 'Edited.' });
  github.takeAsked();

  await fetch();
  expect(github.takeAsked()).toEqual([5]);
  await fetch();
  expect(github.requests).toHaveLength(1);
});

test('fetches again where that is cheaper than listing all edits', async () => {
  const { github, fetch } = await createFetchFixture(10);
  await fetch();
  for (const number of [5, ...createRange(1001, 2000)]) github.set(number, { body: 'Edited.' });
  github.takeAsked();

  expect((await fetch())[4]?.pullRequest?.body).toBe('Edited.');
  expect(github.requests).toHaveLength(2);
});

test('an edit made during one build is found by the next', async () => {
  const { github, fetch } = await createFetchFixture(100);
  github.intercept = (_, { numbers }) => {
    if (numbers.includes(100)) for (const number of [1, 100]) github.set(number, { body: 'Edited.' });
    return false;
  };
  await fetch();
  github.takeAsked();

  expect((await fetch())[0]?.pullRequest?.body).toBe('Edited.');
  expect(github.takeAsked()).toEqual([1]);
});

test('a build that wants few pull requests hides no edit from one that wants more', async () => {
  const { github, fetch } = await createFetchFixture(400);
  await fetch();
  for (const number of [2, 400, ...createRange(1001, 1150)]) github.set(number, { body: 'Edited.' });
  await fetch([1]);

  const edited = (await fetch()).filter(({ pullRequest }) => pullRequest?.body === 'Edited.');
  expect(edited.map(({ pr }) => pr)).toEqual([2, 400]);
});
