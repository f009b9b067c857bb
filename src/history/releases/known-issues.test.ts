import { expect, test } from 'vitest';
import { getAffectedReleases, knownIssueSchema } from './known-issues.ts';
import { orderReleases } from './order-releases.ts';

const TAGS = ['v1.1.0', 'v1.1.1', 'v1.1.10', 'v1.2.0-rc.1', 'v1.2.0', 'v1.2.1', 'ui@1.1.0'];
const releases = orderReleases(TAGS.map((tag) => ({ tag, commit: null, date: null })));

test.each([
  [{}, ['v1.1.1']],
  [{ affects: '1.1.x' }, ['v1.1.0', 'v1.1.1', 'v1.1.10']],
  [{ affects: '1.1.x', fixedIn: 'v1.1.2' }, ['v1.1.0', 'v1.1.1']],
  [{ affects: '>=1.1.10', fixedIn: 'v1.2.1' }, ['v1.1.10', 'v1.2.0-rc.1', 'v1.2.0']],
  [{ affects: '>=1.1.0', fixedIn: '1.1.1' }, ['v1.1.0']],
  [{ affects: ['1.1.x', '1.2.1'], fixedIn: 'v1.1.1' }, ['v1.1.0', 'v1.2.1']],
  [{ affects: 'v1.1.1 - v1.1.10' }, ['v1.1.1', 'v1.1.10']],
  [{ affects: ['1.2.0', 'ui@1.1.0'] }, ['v1.2.0', 'ui@1.1.0']],
  [{ affects: 'everything' }, []],
])('an issue of v1.1.1 with %j affects %j', (fields, tags) => {
  const declaringRelease = releases.find(({ tag }) => tag === 'v1.1.1')!;
  const issue = knownIssueSchema.parse({ title: 'It leaks', ...fields });
  expect(getAffectedReleases(releases, declaringRelease, issue).map(({ tag }) => tag)).toEqual(tags);
});

test('a higher line lacks the fix until its first release since the fix', () => {
  const months = { 'v1.1.0': 1, 'v1.1.1': 3, 'v1.2.0': 2, 'v1.2.1': 4 };
  const dated = orderReleases(
    Object.entries(months).map(([tag, month]) => ({ tag, commit: null, date: `2030-0${month}-01T00:00:00Z` })),
  );
  const affected = getAffectedReleases(dated, dated[0]!, {
    title: 'It leaks',
    affects: ['>=1.1.0'],
    fixedIn: 'v1.1.1',
  });
  expect(affected.map(({ tag }) => tag)).toEqual(['v1.1.0', 'v1.2.0']);
});
