import { expect, test } from 'vitest';
import { resolveVersion, suggestTag } from './resolve-version.ts';

const toReleases = (tags: string) => tags.split(' ').map((tag) => ({ tag }));
const releases = toReleases('v1.1.0 v1.10.0 v1.10.5 v1.10.9 v1.11.0-rc.1 v1.11.0 v1.12.0-rc.1 cli@2.0.0 cli@2.0.1');

test.each([
  ['1.10', 'v1.10.9'],
  ['v1.10.x', 'v1.10.9'],
  ['release-1.10', 'v1.10.9'],
  ['1.12', 'v1.12.0-rc.1'],
  ['v1', 'v1.11.0'],
  ['latest', 'v1.11.0'],
  ['v1.10.5-gke.3', 'v1.10.5'],
  ['1.10.5+k3s1', 'v1.10.5'],
  ['v1.11.0-rc.1.55+abc', 'v1.11.0-rc.1'],
  ['cli@2.0', 'cli@2.0.1'],
  ['cli@latest', 'cli@2.0.1'],
  ['v1.11.0-rc.2', undefined],
  ['v1.10.6', undefined],
  ['other@1.10', undefined],
  ['main', undefined],
])('%s resolves to %s', (input, expected) => {
  expect(resolveVersion(input, releases)).toBe(expected);
});

test('a version without a prefix is ambiguous among packages, unless a series is given', () => {
  const packages = toReleases('cli@1.0.1 core@1.0.2');
  expect([resolveVersion('1.0', packages), resolveVersion('1.0', packages, 'core@')]).toEqual([
    undefined,
    'core@1.0.2',
  ]);
});

test('suggests the nearest version, not the nearest spelling', () => {
  const inputs = ['v1.10.6', '1.13'];
  expect(inputs.map((input) => suggestTag(input, releases))).toEqual(['v1.10.5', 'v1.11.0']);
});
