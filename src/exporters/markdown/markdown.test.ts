import { expect, it } from 'vitest';
import { makeChange } from '../../../test/support/change.ts';
import type { Change } from '../../model/change.ts';
import { historyToMarkdown } from './markdown.ts';

const facet = { singular: 'SIG', plural: 'SIGs' };
const project = { name: 'rocket', description: null, forge: null, facet, sigs: [], kinds: [], branches: ['main'] };
const formatChangelog = (...changes: Partial<Change>[]) =>
  historyToMarkdown(
    {
      project,
      releases: [],
      changes: changes.map((fields) =>
        makeChange({ unreleasedOn: fields.placed === false ? [] : ['main'], ...fields }),
      ),
    },
    {},
  );

it('lists an urgent security fix once, with its CVE details', () => {
  const cves = [{ id: 'CVE-2020-0001', title: 'A <b> leak', description: 'Keys\nleak.', rating: 'High', score: 7.5 }];
  expect(formatChangelog({ note: 'Rotate keys.', security: true, actionRequired: true, cves })).toBe(
    '# Unreleased\n\n## Security\n\n- Rotate keys. (#1) (action required)\n\n' +
      '  CVE-2020-0001: A &lt;b> leak (High, 7.5)\n\n  Keys  \n  leak.\n',
  );
});

it('lists a note once, with every change that has it', () => {
  const markdown = formatChangelog({ pr: 1, note: 'One.' }, { pr: 2, note: 'Two.' }, { pr: 3, noteFrom: ['1', '2'] });
  expect(markdown).toContain('- One. (#1, #3)\n- Two. (#2, #3)\n');
});

it.each(['[action required] TODO', 'ACTION REQUIRED:', 'See the description.', '#12'])(
  'adds the title to %j',
  (note) => {
    expect(formatChangelog({ note, title: 'Drop the cache' })).toContain('\n\n  Drop the cache (#1)');
  },
);

it.each(['Action required: rename the key.', 'Faster.', '更快'])('adds no title to %j', (note) => {
  expect(formatChangelog({ note, title: 'Drop the cache' })).not.toContain('Drop the cache');
});

it('lists a change without release data under "Release unknown"', () => {
  expect(formatChangelog({ note: 'A note.', placed: false })).toMatch(/^# Release unknown\n/);
});

it('reports the number of inferred kinds', () => {
  expect(formatChangelog({ note: 'A note.', kinds: ['bug'], kindSource: 'inferred' })).toContain(
    'The kind of 1 of these was inferred',
  );
});

it('writes a placeholder for an empty history', () => {
  expect(formatChangelog()).toBe('No change has a release note.\n');
});
