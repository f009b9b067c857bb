import { expect, it } from 'vitest';
import { findChangelogs } from './find-changelogs.ts';

it.each([
  ['CHANGELOG.md', ''],
  ['History.md', ''],
  ['NEWS', ''],
  ['RELEASE.md', ''],
  ['change-archive.txt', ''],
  ['docs/versionhistory.rst', ''],
  ['docs/changelog/index.md', ''],
  ['docs/changelog/2024.md', ''],
  ['docs/changelog/1.2.0/index.md', ''],
  ['changelogs/unreleased.md', ''],
  ['release-notes/rocket.release-notes-2.1.0.md', ''],
  ['ChangeLog', ''],
  ['00-RELEASENOTES', ''],
  ['CHANGELOG_ARCHIVE.md', ''],
  ['CHANGELOG-v1.10-v1.15.md', ''],
  ['CHANGELOG/CHANGELOG-1.4.md', ''],
  ['doc/changelogs/CHANGELOG_V7.md', ''],
  ['changelogs/0.3.x.md', ''],
  ['docs/releases/2.1.3.txt', ''],
  ['doc/source/release/1.2.0-notes.rst', ''],
  ['doc/en/changelog.rst', ''],
  ['packages/lexer/CHANGELOG.md', 'packages/lexer'],
  ['packages/test/CHANGELOG.md', 'packages/test'],
  ['packages/docs/CHANGELOG.md', 'packages/docs'],
  ['packages/history/CHANGELOG.md', 'packages/history'],
  ['lexer/docs/changes.rst', 'lexer'],
])('finds %s, in the package directory %j', (path, packageDirectory) => {
  expect(findChangelogs([path])).toEqual([{ path, packageDirectory }]);
});

it.each([
  'vendor/example.org/zip/CHANGELOG.md',
  'deps/zip/ChangeLog',
  'src/__fixtures__/CHANGELOG.md',
  'utils/CHANGES_template.rst',
  'CHANGELOG.zh-CN.md',
  'docs/ja/changelog.md',
  'src/history.ts',
  'scripts/releases',
  'docs/release.md',
  'changelog/2024.txt',
  'docs/releases/index.txt',
  'docs/releases/1.0-porting-guide.txt',
  'changelog/123.txt',
  'changelog/123.bugfix.rst',
  '.changes/1.2.0.md',
])('ignores %s', (path) => {
  expect(findChangelogs([path])).toEqual([]);
});
