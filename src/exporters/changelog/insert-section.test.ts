// All sample text is invented.
import { expect, it } from 'vitest';
import { checkChangelogFormat, findSection, insertSection } from './insert-section.ts';

const RELEASE = { tag: 'v1.1.0', series: '' };
const MARKDOWN = '# v1.1.0\n\n## Fixes\n\n- Fins\n\n  ```sh\n  # comment\n  ```\n';
const formatSection = (marker) => MARKDOWN.replace(/^#/gm, marker);
const insert = (text, markdown = MARKDOWN) => insertSection({ path: 'CHANGELOG.md', text }, RELEASE, markdown);

it.each([
  ['# Changelog\n\nAll changes.\n\n', '##', '## 1.0.0\n\n- Nose\n'],
  ['# Changelog for v1.1\n\n', '##', '## v1.1.0-rc.1\n'],
  ['', '#', '# v1.0.0\n\n- Nose'],
  ['---\ntitle: 2.0 notes\n---\n\n', '###', '### 1.0.0 (2020-01-01)\n\n- Nose\n'],
  [
    '# Changelog\n\n## [Unreleased]\n\n- Wings\n\n',
    '##',
    '## [1.0.0] - 2020-01-01\n\n- Nose\n\n[1.0.0]: https://example.org\n',
  ],
  ['# Changelog\n\n', '##', '<a name="1.0.0"></a>\n\n## 1.0.0\n'],
  ['Changelog\n=========\n\n', '##', '1.0.0\n-----\n\n- Nose\n'],
  ['# Changelog\n\n', '##', '## License\n\nMIT\n'],
  ['# Changelog\n\n<!--\n## 0.0.0\n-->\n\n', '##', '## 1.0.0\n'],
])('inserts after %j at the level %s', (before, marker, after) => {
  expect(insert(before + after)).toBe(`${before}${formatSection(marker)}\n${after}`);
});

it.each([
  ['', `${formatSection('##')}`],
  ['# Changelog', `# Changelog\n\n${formatSection('##')}`],
  ['# Changelog\n\nAll changes.\n', `# Changelog\n\nAll changes.\n\n${formatSection('##')}`],
  [
    '## Unreleased\n\n[Unreleased]: https://example.org\n',
    `## Unreleased\n\n${formatSection('##')}\n[Unreleased]: https://example.org\n`,
  ],
])('adds the first release to %j', (text, expected) => {
  expect(insert(text)).toBe(expected);
});

it('keeps the byte-order mark first, and uses the line ending of the file', () => {
  expect(insert('\uFEFF## 1.0.0\r\n\r\n- Nose\n', '# v1.1.0\n')).toBe(
    '\uFEFF## v1.1.0\r\n\r\n## 1.0.0\r\n\r\n- Nose\n',
  );
});

it('supplies a heading if the template writes none', () => {
  expect(insert('## 1.0.0\n', "## What's Changed\n")).toBe("## v1.1.0\n\n### What's Changed\n\n## 1.0.0\n");
});

it.each([
  ['## [1.1.0] - 2020-01-01', RELEASE, true],
  ['## Widget 1.1', RELEASE, true],
  ['## 1.1.0-rc.1\n\n## 1.1.01', { tag: 'v1.1.0', series: '' }, false],
  ['## cli@1.1.0', RELEASE, false],
  ['## cli@1.1.0', { tag: 'core@1.1.0', series: 'core@' }, false],
  ['## 1.1.0', { tag: '@acme/core@1.1.0', series: '@acme/core@' }, true],
])('looks for a section in %j', (text, release, isFound) => {
  expect(findSection({ path: 'CHANGELOG.md', text }, release) !== undefined).toBe(isFound);
});

it.each([
  ['CHANGES.rst', '', 'reStructuredText'],
  ['CHANGES', '1.0\n---\n\n- Fix ``a`` (:pr:`1`)\n', 'reStructuredText'],
  ['CHANGELOG.mdx', '', 'not plain Markdown'],
])('refuses %s', (path, text, message) => {
  expect(() => checkChangelogFormat({ path, text })).toThrow(message);
});

it.each([
  ['1.0.1 (2020-02-01)\n\n- Wings\n\n1.0.0 (2020-01-01)\n\n- Nose\n', /:1: the release has no Markdown heading/],
  ['1.0.0 (2020-01-01)\n\n- Nose\n', /:1: the release has no Markdown heading/],
  ['# Changelog\n\n<!-- open\n', /could not be read back/],
])('refuses to insert into %j', (text, message) => {
  expect(() => insert(text)).toThrow(message);
});
