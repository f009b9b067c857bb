import { describe, expect, onTestFinished, test } from 'vitest';
import { createTempDirectory } from '../../../test/support/repo.ts';
import { createHistoryFixture, createSearchFixture, useSearchFixture } from '../../../test/support/search.ts';

const site = await useSearchFixture(
  createHistoryFixture([
    { pr: 1, note: 'The scheduler reports each eviction.', kinds: ['bug'] },
    { pr: 2, note: 'Added `--quorum-read` to the scheduler.', kinds: ['feature'] },
    { pr: 3, title: 'Fix the typo "scheduelr"' },
    { pr: 4, note: 'A node retries after error 4041 and sha256 or decade.' },
    { pr: 5, title: 'Retry the mount', description: 'It logs: failed to mount volume "data": device is busy.' },
    { pr: 6, title: 'Report a busy volume', description: 'The device failed.' },
    { pr: 7, title: 'Ускорить планировщик' },
    { pr: 8, title: 'Drop the cart' },
    { pr: 9, title: 'Paint the card' },
    ...[20, 21, 22, 23, 24, 25].map((pr) => ({
      pr,
      title: 'The scheduler failed',
      description: 'scheduler '.repeat(20),
    })),
  ]),
);

describe('typo correction', () => {
  test.each([
    ['schedulr eviction', 'scheduler eviction', 1],
    ['cheduler eviction', 'scheduler eviction', 1],
    ['csheduler eviction', 'scheduler eviction', 1],
    ['scheduler evictiom', 'scheduler eviction', 1],
    ['schedulerr eviktion', 'scheduler eviction', 1],
    ['schedlr eviction', null, 1],
    ['scheddulr eviction', 'scheduler eviction', 1],
    ['scheduelr eviction', 'scheduler eviction', 1],
    ['eviction wiht reports', 'eviction with reports', 1],
    ['ndoe retries', 'node retries', 4],
    ['--qourum-read', '--quorum-read', 2],
    ['планировщек', 'планировщик', 7],
    ['drop carx', 'drop cart', 8],
    ['paint carx', 'paint card', 9],
  ])('%s is searched as %s', async (query, expectedText, expectedPr) => {
    const { message } = await site.search(query);
    expect(/Searched for “(.*)”/.exec(message ?? '')?.[1] ?? null).toBe(expectedText);
    expect(await site.find(query)).toEqual([expectedPr]);
  });

  test.each(['error 4042', 'sha257', 'deccade', 'CVE-2099-4042 error', '"evictiom"'])(
    '%s is not corrected',
    async (query) => {
      expect((await site.search(query)).message ?? '').not.toContain('Searched for');
    },
  );

  test('a typo that the site contains finds its own matches, then those of the common word', async () => {
    expect((await site.find('scheduelr')).slice(0, 3)).toEqual([3, 2, 1]);
    expect((await site.search('scheduelr')).message).toBe('Also searched for “scheduler”.');
    expect(await site.find('"scheduelr"')).toEqual([3]);
    expect(await site.find('cart')).toEqual([8]);
  });

  test('a query with results loads no vocabulary', async () => {
    const otherSite = await createSearchFixture(
      createTempDirectory(),
      createHistoryFixture([{ pr: 1, title: 'Feed the walrus' }]),
    );
    onTestFinished(otherSite.close);
    expect(await otherSite.find('feed walrus')).toEqual([1]);
    expect(otherSite.requestedPaths.join()).not.toContain('vocabulary');
    expect(await otherSite.find('warlus')).toEqual([1]);
    expect(otherSite.requestedPaths.join()).toContain('vocabulary');
  });

  test('a filter applies to the corrected query, and an empty filter result triggers no fallback', async () => {
    expect(await site.find('schedulr', 'kind=feature')).toEqual([2]);
    expect(await site.search('scheduler eviction', 'kind=feature')).toMatchObject({ hits: [], message: null });
  });
});

describe('partial matches', () => {
  test.each([
    'failed to mount volume "shop-logs": device is busy',
    'E0412 10:22:33.123456 4041 1 2 3 4 5 6 7 8 agent.go:140] err="failed to mount volume shop-logs: device is busy"',
  ])('%s finds the change that quotes the error', async (query) => {
    expect((await site.find(query))[0]).toBe(5);
    expect((await site.search(query)).message).toMatch(/partial matches.*shop/);
  });

  test('a rare word outweighs a common one, and each result names the words that it lacks', async () => {
    const { hits, message } = await site.search('failed Eviction xylophone');
    expect(await site.find('failed Eviction xylophone')).toEqual([1]);
    expect(hits[0]!.missingWords).toEqual(['failed', 'xylophone']);
    expect(message).toContain('Missing from the first: failed, xylophone.');
    expect((await site.getExcerpts('failed Eviction xylophone'))[1]).toBe('The scheduler reports each [eviction].');
  });

  test.each(['404', '40410', 'gz'])('%s does not match a longer or shorter word', async (word) => {
    expect((await site.search(`retries ${word}`)).hits[0]!.missingWords).toEqual([word]);
  });

  test('numbers are not highlighted', async () => {
    expect((await site.getExcerpts('retries 4041 xylophone'))[1]).toContain('[retries] after error 4041');
  });

  test('says so if only a phrase is missing', async () => {
    expect((await site.search('"eviction reports" scheduler')).message).toContain('quoted words in a row');
  });
});
