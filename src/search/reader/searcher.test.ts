import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createHistoryFixture, useSearchFixture, type SearchChangeFixture } from '../../../test/support/search.ts';

const PR_TEMPLATE = '## Checklist\n- [x] I signed the agreement\n\n### What this PR does / why we need it\n';
const LONG_DESCRIPTION = `${'Some filler goes here. '.repeat(30)}The marmot wakes. ${'More filler follows. '.repeat(30)}`;
const INNER_COMMIT = '9f8e7d6c5b4a39281706f5e4d3c2b1a098765432';
const CHANGES: SearchChangeFixture[] = [
  { pr: 1234, commit: 'abcdef1200000000000000000000000000000000', fixes: ['#77', 'acme/gadgets#5'] },
  { pr: 123456, commit: 'abcdef1300000000000000000000000000000000', title: 'Return 12345 rows' },
  { pr: 10, commit: '7654321000000000000000000000000000000000', title: 'Verify ed25519 keys' },
  { pr: 11, commit: '00816502ffffffffffffffffffffffffffffffff' },

  { pr: 20, description: 'A walrus.' },
  { pr: 21, note: 'Something else.', description: 'A walrus.' },
  { pr: 22, title: 'A walrus' },
  { pr: 23, title: 'A walrus', note: 'Something else.' },
  { pr: 24, note: 'A walrus.' },
  { pr: 25, description: 'A walrus.' },

  { pr: 30, note: 'Opens the port of a scale client.' },
  { pr: 31, note: 'A client of portworx may scale.' },
  { pr: 32, note: 'Deprecation of the plugin. Deprecated, deprecates.' },
  { pr: 33, title: 'Pull the plug', description: LONG_DESCRIPTION },

  {
    pr: 40,
    note: 'Added `--ssh-user`, served as apps/v1beta2.',
    author: 'Ann',
    authorIsLogin: true,
    kinds: ['feature'],
  },
  { pr: 41, note: 'Added `--ssh-user-file`, served as apps/v1beta20.', author: 'Zoë Doe', kinds: ['feature'] },
  { pr: 42, note: 'The SSH user is checked.', author: 'Ann', authorIsLogin: true, kinds: ['bug'], sigs: ['node'] },
  { pr: 43, title: 'Remove --ssh-user=root', kinds: ['cleanup'], sigs: ['node'], actionRequired: true },
  { pr: 44, note: 'Set `spec.RuntimeClassName`.' },
  { pr: 45, title: 'Add --feature-gates=RuntimeClass=true to @acme/cli' },
  { pr: 48, title: 'MapReduce-like priorities, by --score-parts' },
  { pr: 49, title: 'Map and reduce with --score' },
  { pr: 46, note: 'The core v1 API.' },
  { pr: 47, title: 'Move example.org/api/core/v1.Pod' },

  { pr: 80, note: 'Red kites nest high.', sigs: ['birds'] },
  { pr: 81, note: 'Kites that are red never nest.' },
  { pr: 82, note: 'A red kite is nesting.' },
  ...[83, 84, 85, 86].map((pr) => ({ pr, note: 'Grey herons wade.' })),

  { pr: 50, title: 'Use Go 1.1.10 in Łódź, Zürich and Straße 9' },
  { pr: 51, title: '修复内存泄漏 и утечку памяти' },
  { pr: 52, title: "Don't trust __proto__ or constructor" },
  { pr: 53, note: 'See KEP-7.', cves: [{ id: 'CVE-2099-1111' }] },
  { pr: 54, title: 'Explain CVE-2099-1111, not CVE-2099-22222' },
  { pr: 55, documentation: [{ type: 'KEP', description: '', url: 'https://x.example/keps/sig-node/0007-leases' }] },

  { pr: 60, note: 'Fixed the gearbox.', backports: ['61', '62'], author: 'bob', fixes: ['#78'] },
  { pr: 61, title: 'Cherry pick: gearbox', originals: ['60'], noteFrom: ['60'], author: 'bob', fixes: ['#78'] },
  { pr: 62, title: 'Stop the grinding', note: 'The clutch no longer slips.', originals: ['60'], author: 'cat' },

  ...[70, 71, 72, 73, 74].map((pr) => ({ pr, description: `${PR_TEMPLATE}Tunes the engine.` })),
  { pr: 75, description: '## Benchmarks\nSee [the chart](https://hidden.example/page).' },
];

const history = createHistoryFixture(CHANGES, ['v1.1.10', 'v1.11.0', 'v1.11.1', '2.0.0', 'cli@2.0.0']);
history.changeIdsByCommit.set(INNER_COMMIT, '1234');
const site = await useSearchFixture(history);

describe('exact lookup', () => {
  test.each([
    ...[
      '1234',
      '#1234',
      ' PR #1234 ',
      'pr1234',
      '(#1234)',
      '＃１２３４',
      'acme/widgets#1234',
      'GH-1234',
      '77',
      'issue 77',
    ],
    ...['widgets#1234', 'acme#1234', 'a/w#1234', 'gadgets#5', 'pr.example.org/1234', 'https://issues.example.org/77'],
    ...[INNER_COMMIT, INNER_COMMIT.slice(0, 7), `^${INNER_COMMIT.slice(0, 8)}`, 'git.example.org/widgets/pull/1234'],
    'https://git.example.org/Acme/widgets/pull/1234/files?diff=split#top',
    'git.example.org/acme/widgets/issues/77#issuecomment-1',
    'https://git.example.org/acme/gadgets/issues/5',
    'https://pages.example.org/notes/pr/1234/',
    'https://git.example.org/acme/widgets/commit/abcdef12',
    ...['acme/gadgets#5', 'ABCDEF12', 'abcdef1200000000000000000000000000000000'],
  ])('%s matches exactly one change', async (query) => {
    expect(await site.find(query)).toEqual([1234]);
  });

  test.each([
    ['12345', 'no pull request #12345'],
    ['#123', 'no pull request #123'],
    ['5', 'no pull request #5'],
    ['https://git.example.org/acme/gadgets/pull/1234', 'another repository'],
    ['abcdef1400000000', 'has the commit'],
    [INNER_COMMIT.replace(/.$/, '0'), 'has the commit'],
    ['gadgets#1234', 'acme/gadgets#1234 is in another repository'],
    ['https://git.example.org/acme/widgets/releases/tag/v9.0.0', 'no release v9.0.0'],
    ['https://git.example.org/acme/gadgets/releases/tag/v1.11.0', 'another repository'],
    ['GHSA-aaaa-bbbb-cccc', 'names GHSA-aaaa-bbbb-cccc'],
    ['CVE-2099-2222', 'names CVE-2099-2222'],
    ['KEP-70', 'names KEP-70'],
    ['@an', 'by @an'],
    ['v1.1.1', 'no release v1.1.1'],
    ['--user-ssh', 'names exactly --user-ssh'],
    ['the', 'common words'],
  ])('%s returns no hits and an explanatory message', async (query, expectedMessage) => {
    expect(await site.search(query)).toMatchObject({ hits: [], message: expect.stringContaining(expectedMessage) });
  });

  test.each([
    ['abcdef1', [1234, 123456]],
    ['7654321', [10]],
    ['00816502', [11]],
    ['0011', [11]],
    ['ed25519', [10]],
    ['"12345"', [123456]],
    ['cve-2099-1111', [53, 54]],
    ['KEP 7', [53, 55]],
    ['v1.11.0', ['v1.11.0']],
    ['1.11', ['v1.11.0']],
    ['https://git.example.org/acme/widgets/releases/tag/v1.11.0', ['v1.11.0']],
    ['https://git.example.org/acme/widgets/releases/tag/cli%402.0.0', ['cli@2.0.0']],
    ['git.example.org/acme/widgets/-/tags/v1.11.0', ['v1.11.0']],
    ['https://pages.example.org/notes/releases/v1.11.0/2/#kind-bug', ['v1.11.0']],
    ...['release-1.11', 'release/v1.11', 'stable/1.11.x', '1.11.x', 'v1.11.*'].map((query) => [
      query,
      ['v1.11.1', 'v1.11.0'],
    ]),
    ['v1.x', ['v1.11.1', 'v1.11.0', 'v1.1.10']],
    ['1.1.10', ['v1.1.10', 50]],
    ['v2.0.0', ['cli@2.0.0', '2.0.0']],
    ['cli@2.0.0', ['cli@2.0.0']],
    ['@ann', [42, 40]],
    ['@zoe doe', [41]],
    ['checked @Ann', [42]],
    ['sig/node ssh', [42, 43]],
    ['@acme/cli', [45]],
    ['core/v1', [47, 46]],
  ])('%s finds %j', async (query, expected) => {
    expect(await site.find(query)).toEqual(expected);
  });
});

describe('identifiers', () => {
  test('ranks exact identifier matches above full-text matches', async () => {
    expect(await site.find('--ssh-user')).toEqual([40, 43, 42, 41]);
    expect(await site.find('`--SSH-user=me`')).toEqual([40, 43]);
    expect(await site.find('apps/v1beta2')).toEqual([40, 41]);
    expect(await site.find('RuntimeClass')).toEqual([45, 44]);
  });

  test('matches an identifier in a compound word, but not a flag in a longer flag', async () => {
    expect((await site.searchAll('MapReduce'))[0]!.hits).toHaveLength(1);
    expect((await site.getExcerpts('MapReduce'))[0]).toContain('[MapReduce]-like');
    expect(await site.find('--score')).toEqual([49, 48]);
  });

  test.each([
    '--ssh-user',
    'RuntimeClass',
    'red kites nest',
    'walrus',
    'walrsu',
    'walrus xylophone',
    'abcdef1',
    '@ann',
  ])('sorting %s changes only the order', async (query) => {
    const expected = (await site.find(query)).toSorted(
      (a, b) => CHANGES.findIndex(({ pr }) => pr === a) - CHANGES.findIndex(({ pr }) => pr === b),
    );
    expect(expected.length).toBeGreaterThan(1);
    expect(await site.find(query, 'sort=oldest')).toEqual(expected);
    expect(await site.find(query, 'sort=newest')).toEqual(expected.toReversed());
  });
});

describe('note lookup', () => {
  test('yields a partial result before the full-text results', async () => {
    const [partial, final] = await site.searchAll('RED kites nest');
    expect(partial).toMatchObject({ isIncomplete: true, hits: final!.hits.slice(0, 2) });
    expect(await site.find('RED kites nest')).toEqual([80, 81, 82]);
    expect((await site.getExcerpts('RED kites nest'))[1]).toBe('[Red] [kites] [nest] high.');
  });

  test('respects filters, sort order and quoted phrases', async () => {
    expect(await site.find('red kites nest', 'sig=birds')).toEqual([80]);
    expect(await site.find('red kites nest', 'sort=newest')).toEqual([82, 81, 80]);
    expect((await site.find('"red kites nest"')).sort()).toEqual([80, 82]);
  });

  test('falls back to full-text search if too many notes match', async () => {
    expect((await site.searchAll('grey herons wade')).map(({ hits }) => hits.length)).toEqual([4]);
  });
});

describe('full text', () => {
  test('ranks by field (note, title, description), then by presence of a note', async () => {
    expect(await site.find('walrus')).toEqual([24, 23, 22, 21, 25, 20]);
  });

  test.each([
    ['scale client', [30, 31]],
    ['"scale client"', [30]],
    ['opens "scale client"', [30]],
    ['"client of portworx" "may scale"', [31]],
    ['port "scale client"', [30]],
    ['port', [30, 31]],
    ['Which CLIENTS were scaling?', [31, 30]],
    ['walr', [24, 23, 22, 21, 25, 20]],
    ['deprecati', [32]],
    ['plugin', [32]],
    ['runtime class name', [44]],
    ['lodz zurich strasse', [50]],
    ['ZÜRICH go', [50]],
    ['内存', [51]],
    ['ПАМЯТИ', [51]],
    ['don’t constructor', [52]],
    ['__proto__', [52]],
    ['benchmarks chart', [75]],
  ])('%s finds %j', async (query, expected) => {
    expect(await site.find(query)).toEqual(expected);
  });

  test.each([
    'walrusfoobar',
    '"client scale"',
    'xylophone zither',
    'gopher',
    'checklist',
    'agreement',
    '"need"',
    'hidden',
    '<(*\\',
  ])('%s finds nothing', async (query) => expect(await site.find(query)).toEqual([]));

  test('highlights matches, and includes a description excerpt only if needed', async () => {
    expect(await site.getExcerpts('clients scaled ports')).toEqual([
      'Change 30',
      'Opens the [port] of a [scale] [client].',
      '',
    ]);
    expect((await site.getExcerpts('--ssh-user'))[1]).toBe('Added [--ssh-user], served as apps/v1beta2.');
    const [title, , excerpt] = await site.getExcerpts('plug marmot');
    expect(title).toBe('Pull the [plug]');
    expect(excerpt).toMatch(/^… \w.{20,60} The \[marmot\] wakes\. .{100,200} …$/);
  });
});

test('merges backports into the original, but finds them by number and author', async () => {
  for (const query of ['gearbox', 'clutch slips', 'grinding', '@bob', '#78'])
    expect(await site.find(query)).toEqual([60]);
  expect(await site.find('61')).toEqual([61]);
  expect(await site.find('@cat')).toEqual([62]);
});

test.each([
  ['kind=feature&kind=bug', [40, 41, 42]],
  ['kind=feature&kind=bug&sig=node', [42]],
  ['kinds=cleanup&sigs=node', [43]],
  ['sig=node&note=1', [42]],
  ['action=1', [43]],
  ['author=@ann&kind=feature', [40]],
  ['kind=nothing', []],
])('filters: %s', async (filters, expected) => {
  expect(await site.find('ssh', `${filters}&sort=oldest`)).toEqual(expected);
  expect(await site.find('', `${filters}&sort=oldest`)).toEqual(expected);
});

test('an arbitrary query returns a renderable result', async () => {
  const parts = fc.constantFrom(...'walrus|ssh|--|"|@|#|1|.|/| | |sig|$|(|\\|v1|é|CVE-|_'.split('|'));
  const queries = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: parts }));
  const property = fc.asyncProperty(queries, async (query) => {
    if ((await site.find(query)).length > 0) expect((await site.getExcerpts(query))[0]).not.toBe('');
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
