import { describe, expect, test } from 'vitest';
import { createHistoryFixture, useSearchFixture } from '../../../../test/support/search.ts';

const createNote = (id: string, text: string, fields = {}) => ({
  id: `note-${id}`,
  text,
  ...{ isTitle: false, source: 'changelog', area: null, actionRequired: false, security: false },
  ...{ changes: [], kinds: [], sigs: [], authors: [], references: [], advisoryIds: [] },
  ...fields,
});
const createSection = (notes: unknown[], introduction = '') => ({
  ...{ source: 'changelog', path: 'CHANGELOG.md', pointsElsewhere: false },
  introduction,
  notes,
});
const createAdvisory = (id: string, fields: object) => ({
  id,
  ...{ title: null, description: null, aliases: [], changes: [], fixedIn: [] },
  ...fields,
});

const UNLINKED_NOTE = 'The `--kite-limit` flag is **gone**.';
const history = createHistoryFixture(
  [
    { pr: 1, title: 'Rework the parser', date: '2099-01-01T00:00:00Z', backports: ['3'] },
    { pr: 2, title: 'Add --kite-limit', note: 'Herons wade faster', date: '2099-01-02T00:00:00Z' },
    { pr: 3, title: 'Cherry pick of #1', date: '2099-01-03T00:00:00Z', originals: ['1'] },
    { pr: 4, title: 'Remove the remains of --kite-limit', date: '2099-03-01T00:00:00Z' },
  ],
  [
    {
      tag: 'v1.0.1',
      date: '2099-01-04T00:00:00Z',
      section: createSection([createNote('a', 'A stray comma is tolerated.', { changes: ['3'] })]),
    },
    {
      tag: 'v1.1.0-rc.1',
      date: '2099-01-20T00:00:00Z',
      section: createSection([createNote('b', UNLINKED_NOTE), createNote('c', 'Otters float.')]),
    },
    {
      tag: 'v1.1.0',
      date: '2099-02-01T00:00:00Z',
      section: createSection(
        [
          createNote('d', 'Nested **marmots** load.', { changes: ['1'], kinds: ['bug'], actionRequired: true }),
          createNote('e', 'Herons wade faster.', { changes: ['2'] }),
          createNote('b', UNLINKED_NOTE, { kinds: ['bug'], authors: ['@tove'], references: ['#90'] }),
          createNote('f', 'Closed a path traversal.', { security: true, advisoryIds: ['CVE-2099-2000'] }),
        ],
        'This is the *albatross* release.',
      ),
    },
  ],
);
Object.assign(history, {
  unreleasedSection: createSection([createNote('g', 'Badgers dig.')]),
  advisories: [
    createAdvisory('CVE-2099-1000', { aliases: ['GHSA-2222-3333-4444'], changes: ['3'] }),
    createAdvisory('CVE-2099-2000', { aliases: ['GHSA-5555-6666-7777'], title: 'Files escape the sandbox' }),
  ],
});
const site = await useSearchFixture(history, {
  releases: [{ tag: 'v1.0.1', text: 'A pelican fix of --kite-limit.' }],
  pages: [{ url: '/support/', title: 'Support policy', text: `${'Filler goes here. '.repeat(500)}Ask the lynx.` }],
});
const findUrls = async (query: string, parameters?: string) =>
  (await site.findDocuments(query, parameters)).map(({ url }) => url);

describe('a note of a change', () => {
  test('finds the change and is shown with it', async () => {
    expect(await site.find('marmots')).toEqual([1]);
    expect(await site.getExcerpts('marmots')).toEqual(['Rework the parser', 'Nested [marmots] load.', '']);
    expect(await site.find('stray comma tolerated')).toEqual([1]);
  });

  test("gives the change its kind and flags, and does not repeat the change's own note", async () => {
    expect(await site.find('parser', 'kind=bug&action=1&note=1')).toEqual([1]);
    expect(await site.find('parser', 'kind=uncategorized')).toEqual([]);
    expect(await site.find('herons', 'kind=uncategorized')).toEqual([2]);
    expect(await site.findDocuments('herons')).toMatchObject([{ note: 'Herons wade faster.' }]);
  });
});

describe('a note without a change', () => {
  test.each([
    ['flag gone', '', '/releases/v1.1.0/#note-b'],
    ['flag gone', 'release=v1.1.0-rc.1&kind=bug', '/releases/v1.1.0/#note-b'],
    ['@tove', '', '/releases/v1.1.0/#note-b'],
    ['#90', '', '/releases/v1.1.0/#note-b'],
    ['otters', 'release=1.1.0', '/releases/v1.1.0/#note-c'],
    ['otters', 'kind=uncategorized', '/releases/v1.1.0/#note-c'],
    ['badgers', 'release=unreleased', '/releases/unreleased/#note-g'],
  ])('"%s" with "%s" is one result that leads to %s', async (query, parameters, expectedUrl) => {
    expect(await findUrls(query, parameters)).toEqual([expectedUrl]);
  });

  test('sorts among the changes by the date of its release', async () => {
    expect(await site.find('--kite-limit', 'sort=oldest')).toEqual([2, 'v1.0.1', 'The --kite-limit flag is gone.', 4]);
  });
});

test('a page that mentions an identifier ranks below the changes that name it', async () => {
  expect(await site.find('--kite-limit')).toEqual(['The --kite-limit flag is gone.', 4, 2, 'v1.0.1']);
});

test.each([
  ['CVE-2099-1000', ['/pr/1/']],
  ['ghsa-2222-3333-4444', ['/pr/1/']],
  ['https://git.example.org/advisories/GHSA-2222-3333-4444', ['/pr/1/']],
  ['CVE-2099-2000', ['/releases/v1.1.0/#note-f', '/security/#CVE-2099-2000']],
  ['GHSA-5555-6666-7777', ['/releases/v1.1.0/#note-f', '/security/#CVE-2099-2000']],
  ['sandbox', ['/security/#CVE-2099-2000']],
  ['albatross', ['/releases/v1.1.0/']],
  ['v1.1.0', ['/releases/v1.1.0/']],
  ['pelican', ['/releases/v1.0.1/']],
  ['support policy', ['/support/']],
  ['lynx', ['/support/']],
])('%s leads to %j', async (query, expectedUrls) => {
  expect(await findUrls(query)).toEqual(expectedUrls);
});
