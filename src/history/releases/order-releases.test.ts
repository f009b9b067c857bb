import { expect, it } from 'vitest';
import { orderReleases } from './order-releases.ts';
import { parseVersion } from './versions.ts';

const orderTags = (tags: string[]) => orderReleases(tags.map((tag) => ({ tag, commit: null, date: null })));

it.each([
  ['v0.9.0 v0.10.0'],
  ['v1.0.0-alpha v1.0.0-alpha.1 v1.0.0-beta v1.0.0-rc.2 v1.0.0-rc.10 v1.0.0'],
  ['v2.0.0-rc9 v2.0.0-rc10 v2.0.0'],
  ['v0.2 0.2.1 v0.13.1-dev v0.13.1'],
  ['1.0a1 1.0b2 1.0rc1 1.0 1.0.post1 1.0.1'],
  ['v0.4.0.dev0 v0.4.0.dev1 v0.4.0a1.dev0 v0.4.0a1 v0.4.0b1 v0.4.0rc1 v0.4.0 v0.4.0.post1'],
  ['v8 v9 v10-rc1 v10'],
  ['v1.0.0-beta.9@beta v1.0.0-beta.10@beta v1.0.0'],
  ['widget-7_9 widget-7_9_1-pre1 widget-7_9_1 widget-7_10 rc-8_0_0-1 rc-8_0_0-2 widget-8_0_0'],
  ['2024.01.5 2024.02.1 2024.10.0'],
  ['5.0.0.RC1 5.0.0.Final 5.0.0.1'],
  ['v1.28.3+k3s2 v1.28.3+k3s10 v1.28.4+k3s1'],
])('orders %s', (tags) => {
  expect(orderTags(tags.split(' ').reverse()).map(({ tag }) => tag)).toEqual(tags.split(' '));
});

it.each([
  ['v1.2.3', '', '1.2'],
  ['V1.2.3', '', '1.2'],
  ['1.2.3-rc.1', '', '1.2'],
  ['@scope/pkg@1.2.3', '@scope/pkg@', '@scope/pkg@1.2'],
  ['api/v1.2.3', 'api/', 'api/1.2'],
  ['chart-k8s-1.2.3-beta-4.5', 'chart-k8s-', 'chart-k8s-1.2'],
  ['v1.0.0-beta.9@beta', '', '1.0'],
  ['widget-8_5_0', 'widget-', 'widget-8.5'],
  ['REL_16_1', 'REL_', 'REL_16.1'],
  ['parent-4.0.0', 'parent-', 'parent-4.0'],
  ['pkg@v8', 'pkg@', 'pkg@8'],
  ['go1.21rc2', 'go', 'go1.21'],
])('parses the series and line of %s', (tag, series, line) => {
  expect(parseVersion(tag)).toMatchObject({ series, line });
});

it.each(['latest', 'v1.x', 'v1_x', 'jira-1234', '1.2.x', 'build-20240105', 'deadbeef'])(
  'rejects %s as a version',
  (tag) => {
    expect(parseVersion(tag)).toBeNull();
  },
);

it('sets previous to the highest lower final for a final, and the highest lower version for a prerelease', () => {
  const previous = orderTags(['v1.0.0', '1.0.1', 'v1.1.0-rc.1', 'v1.1.0-rc.2', 'v1.1.0', '1.1.0', 'api/v2.0.0']).map(
    (release) => `${release.previous ?? 'start'} < ${release.tag}`,
  );
  expect(previous).toEqual([
    'start < v1.0.0',
    'v1.0.0 < 1.0.1',
    '1.0.1 < v1.1.0-rc.1',
    'v1.1.0-rc.1 < v1.1.0-rc.2',
    '1.0.1 < 1.1.0',
    '1.0.1 < v1.1.0',
    'start < api/v2.0.0',
  ]);
});

it('treats a letter as a patch if it was tagged after the plain version, and as a prerelease otherwise', () => {
  const tags = ['3.2b', '3.2', '3.3', '3.3a', '3.3b', '3.4'];
  const releases = orderReleases(tags.map((tag, year) => ({ tag, commit: null, date: `200${year}-01-01T00:00:00Z` })));
  expect(releases.map(({ tag }) => tag)).toEqual(tags);
  expect(releases.filter(({ prerelease }) => prerelease).map(({ tag }) => tag)).toEqual(['3.2b']);
});
