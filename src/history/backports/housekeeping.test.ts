import { expect, it } from 'vitest';
import { isHousekeepingTitle } from './housekeeping.ts';

it.each([
  'v1.2.3',
  'Release 1.2.3',
  'chore(release): 1.2.3 [skip ci]',
  'chore(main): release 2.0.0',
  'Bump version to 1.2.4-dev',
  'Widget version v1.2.4-beta.0 openapi-spec file updates',
  'Add/Update CHANGELOG-1.2.md for v1.2.3.',
  'Update changelog',
  'Delete extraneous CHANGELOG-*.md files on branch.',
  'Version Packages',
  '[1.2.x] Post-release version bump.',
  'Working on v1.2.4',
  '[maven-release-plugin] prepare for next development iteration',
])('classifies "%s" as housekeeping', (title) => {
  expect(isHousekeepingTitle(title)).toBe(true);
});

it.each([
  'Bump etcd to 3.2.1',
  'Update the autoscaler version to 1.3.1',
  'Require version 2.0',
  'Add changelog parser',
  'Release the lock before retrying',
])('does not classify "%s" as housekeeping', (title) => {
  expect(isHousekeepingTitle(title)).toBe(false);
});
