import { expect, it } from 'vitest';
import {
  type FacetTestOptions,
  type ChangeFixture,
  repeatFixture,
  runAssignFacets,
} from '../../../../test/support/facets.ts';

const trainingChanges: ChangeFixture[] = [
  ...repeatFixture(8, { sigs: ['storage'], title: 'Resize volumes', author: 'ada', paths: ['pkg/disk/resize.go'] }),
  ...repeatFixture(8, { sigs: ['network'], title: 'Route packets', author: 'ben', paths: ['pkg/proxy/route.go'] }),
];
const classify = (fixture: ChangeFixture, options?: FacetTestOptions) =>
  runAssignFacets([...trainingChanges, fixture], options).last;

it.each([
  [{ paths: ['pkg/disk/new.go'] }, 'storage', 'other changes to pkg/disk belong to Storage'],
  [{ title: 'Drop a packet' }, 'network', 'other changes that say “packets” belong to Network'],
  [{ author: 'Ada' }, 'storage', 'other changes by ada belong to Storage'],
])('trains on stated SIGs, and reports the reason: %j', (fixture, sig, sigReason) => {
  expect(classify(fixture)).toMatchObject({ sigs: [sig], sigSource: 'inferred', sigReason });
});

it('assigns no SIG to a change without known features', () => {
  expect(classify({ title: 'Paint the shed', author: 'cy', paths: ['shed/paint.go'] })).toMatchObject({
    sigs: [],
    sigSource: null,
  });
});

it('assigns a second SIG only if the features are split', () => {
  expect(classify({ paths: ['pkg/disk/resize.go', 'pkg/proxy/route.go'] }).sigs.toSorted()).toEqual([
    'network',
    'storage',
  ]);
  expect(classify({ paths: ['pkg/disk/resize.go'], title: 'Resize volumes by packet', author: 'ada' }).sigs).toEqual([
    'storage',
  ]);
});

it('infer: false disables the model but not ownership', () => {
  const options = { config: { infer: false }, owners: { ui: 'labels: [sig/web]' } };
  expect(classify({ paths: ['pkg/disk/resize.go'] }, options).sigs).toEqual([]);
  expect(classify({ paths: ['ui/page.ts'] }, options).sigs).toEqual(['web']);
});

it('infers nothing from a single SIG or from very few stated SIGs', () => {
  const unlabeled = { title: 'Resize volumes', author: 'ada', paths: ['pkg/disk/resize.go'] };
  expect(runAssignFacets([...trainingChanges.slice(0, 8), unlabeled]).last.sigs).toEqual([]);
  expect(runAssignFacets([...trainingChanges, ...repeatFixture(2000, unlabeled)]).last.sigs).toEqual([]);
});

const owners = { disk: 'labels: [sig/storage]', proxy: 'labels: [sig/network]' };
const owned = [
  ...repeatFixture(150, { title: 'Resize volumes', author: 'ada', paths: ['disk/resize.go'] }),
  ...repeatFixture(150, { title: 'Route packets', author: 'ben', paths: ['proxy/route.go'] }),
];

it('trains on ownership if no SIG is stated and most changes have an owner', () => {
  const unowned = { title: 'Test volumes', author: 'ada', paths: ['tools/check.sh'] };
  expect(runAssignFacets([...owned, unowned], { owners }).last).toMatchObject({
    sigs: ['storage'],
    sigSource: 'inferred',
  });
  expect(runAssignFacets([...owned, ...repeatFixture(400, unowned)], { owners }).last.sigs).toEqual([]);
});

it('can add a SIG to a decisive owner, but never replaces it', () => {
  const conflicting = { title: 'Route packets', author: 'ben', paths: ['disk/resize.go'] };
  const { last } = runAssignFacets([...owned, conflicting], { owners });
  expect(last).toMatchObject({ sigs: ['storage', 'network'], sigSource: 'inferred' });
  const hidden = runAssignFacets([...owned, conflicting], { owners, config: { sigs: { network: { hidden: true } } } });
  expect(hidden.last).toMatchObject({
    sigs: ['storage'],
    sigSource: 'owners',
    sigReason: 'most changed files are under disk',
  });
});

it('classifies unsampled changes like sampled ones', () => {
  const unowned = repeatFixture(3, { title: 'Test volumes', author: 'ada', paths: ['tools/check.sh'] });
  const { changes } = runAssignFacets([...Array.from({ length: 35 }, () => owned).flat(), ...unowned], { owners });
  expect(changes.slice(-3).map(({ sigs }) => sigs)).toEqual([['storage'], ['storage'], ['storage']]);
});
