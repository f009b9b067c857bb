import { expect, it } from 'vitest';
import { type ChangeFixture, runAssignFacets } from '../../../test/support/facets.ts';

const getKinds = (fixture: ChangeFixture) => runAssignFacets([fixture]).last.kinds;

it.each([
  ['Deprecate the --slow flag', 'deprecation'],
  ['The --slow flag is now deprecated', 'deprecation'],
  ['Remove the deprecated --slow flag', 'cleanup'],
  ['Add a colour field to Widget', 'api-change'],
  ['[1.2] widgetctl: Added dark mode', 'feature'],
  ['Move snapshots to beta', 'feature'],
  ['Move snapshots to their own package', 'cleanup'],
  ['Bug fix: allow empty names', 'bug'],
  ['The scheduler no longer panics on empty names', 'bug'],
  ['Fix a typo', 'cleanup'],
  ['Fix flaky resize test', 'flake'],
  ['Fix the broken upgrade tests', 'failing-test'],
  ['Add unit tests for resizing', 'cleanup'],
  ['Update the install docs', 'documentation'],
])('classifies “%s” as %s', (title, kind) => {
  expect(getKinds({ title })).toEqual([kind]);
});

it.each(['Use a ring buffer', 'Address book prefixes', 'Revert "Fix the crash"', ''])(
  'leaves “%s” uncategorized',
  (title) => {
    expect(runAssignFacets([{ title }]).last).toMatchObject({ kinds: [], kindSource: null, kindReason: null });
  },
);

it('prefers the note to the title, and reports the reason', () => {
  expect(runAssignFacets([{ title: 'Add a lock', note: 'Fixed a crash on start.' }]).last).toMatchObject({
    kinds: ['bug'],
    kindSource: 'inferred',
    kindReason: 'its note says “Fixed”',
  });
});

it('infers documentation from paths, and no feature from a NONE note', () => {
  expect(getKinds({ title: 'Fix the example', paths: ['README.md', 'docs/a.png'] })).toEqual(['documentation']);
  expect(getKinds({ title: 'Add a lock', noteStatus: 'none' })).toEqual([]);
});

it('keeps stated kinds, and returns them in release page order', () => {
  const { last, kinds } = runAssignFacets([
    { title: 'Fix it', kinds: ['cleanup', 'support', 'bugfix', 'api_change', 'featrue', 'deprecation'] },
  ]);
  expect(last).toMatchObject({
    kinds: ['cleanup', 'support', 'bug', 'api-change', 'feature', 'deprecation'],
    kindSource: 'stated',
  });
  expect(kinds.map(({ name }) => name)).toEqual(['Deprecation', 'API Change', 'Feature', 'Bug', 'Support', 'Cleanup']);
});

it('propagates a kind to a backport, but not to a revert', () => {
  const { changes } = runAssignFacets([
    { kinds: ['feature'] },
    { originals: ['1'], title: 'Fix it' },
    { undoes: ['1'], title: 'Remove it' },
  ]);
  expect(changes.map(({ kinds }) => kinds)).toEqual([['feature'], ['feature'], []]);
});

it("applies the configuration's aliases to inferred kinds too", () => {
  const config = { kinds: { defect: { name: 'Defects', aliases: ['bug'] } } };
  const { kinds, changes } = runAssignFacets([{ title: 'Fix it' }, { kinds: ['bugfix'] }], { config });
  expect(changes.map((change) => change.kinds)).toEqual([['defect'], ['defect']]);
  expect(kinds).toEqual([{ id: 'defect', name: 'Defects', description: null }]);
});

it('infers nothing if infer is false or a map sets no kinds', () => {
  expect(runAssignFacets([{ title: 'Fix it' }], { config: { infer: false } }).kinds).toEqual([]);
  expect(getKinds({ title: 'Fix it', origin: 'map' })).toEqual([]);
});
