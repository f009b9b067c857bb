// All sample text is invented.
import { expect, it } from 'vitest';
import { findFragments, MAX_FRAGMENT_LENGTH, parseFragment } from './parse-fragment.ts';

const parseFile = (path, text) => parseFragment(findFragments([path])[0], text);

it.each([
  '.changeset/README.md',
  '.changeset/config.json',
  'changelog/README.rst',
  'changelog/_template.rst',
  'changelog/1.2.0.md',
  'changelog/index.test.ts',
  'news/.gitignore',
  '.changes/1.2.0.md',
  'test/fixtures/.changeset/red-fins.md',
])('finds no fragment in %s', (path) => {
  expect(findFragments([path])).toEqual([]);
});

it('reads the packages and the highest bump of a changeset', () => {
  expect(
    parseFile('.changeset/red-fins.md', '---\n"@acme/lexer": patch\ncli: major\n---\n\nDrop\nINI.\n\n- Use TOML\n'),
  ).toMatchObject({
    packages: [
      { name: '@acme/lexer', bump: 'patch' },
      { name: 'cli', bump: 'major' },
    ],
    entries: [{ text: 'Drop INI.\n\n- Use TOML', line: 6, actionRequired: true }],
  });
});

it.each([
  ['.changeset/empty.md', '---\n---\n', []],
  ['news/12.trivial.rst', '', []],
  ['changelog/12.bugfix.1.rst', 'Fix ``a``.', [{ text: 'Fix `a`.', kind: 'bug', numbers: [12] }]],
  ['src/newsfragments/+fins.removal', 'Drop fins.', [{ actionRequired: true, numbers: [] }]],
  [
    'releasenotes/notes/fins-0123.yaml',
    'features:\n  - Add ``fins``.\nupgrade:\n  - |\n    Refuel\n    first.\n',
    [
      { text: 'Add `fins`.', kind: 'feature', line: 2 },
      { text: 'Refuel first.', actionRequired: true },
    ],
  ],
  [
    '.changes/unreleased/Fixed-1.yaml',
    'kind: Fixed\nbody: Align fins\ncomponent: wings\ncustom:\n  Issue: 12 13\n  Author: ada\n',
    [{ text: 'Align fins', kind: 'bug', area: 'wings', issues: [12, 13], authors: ['@ada'], line: 2 }],
  ],
  [
    '.changelog/12.txt',
    '```release-note:bug\nwings: Align fins\n```\n\n```release-note:breaking-change\nDrop INI\n```\n',
    [
      { text: 'wings: Align fins', kind: 'bug', area: 'wings', prs: [12], line: 2 },
      { text: 'Drop INI', actionRequired: true, line: 6 },
    ],
  ],
])('reads %s', (path, text, entries) => {
  expect(parseFile(path, text)).toMatchObject({ entries });
});

it.each([
  ['.changeset/a.md', 'Add fins', 1, /front matter/],
  ['.changeset/a.md', '---\ncli: patch\nlexer: huge\n---\nAdd fins', 3, /^lexer: /],
  ['releasenotes/notes/a.yaml', 'fixes:\n  - a\nfixes:\n  - b', 3, /Invalid YAML/],
  ['releasenotes/notes/a.yaml', 'fixes: *missing', 1, /Invalid YAML/],
  ['.changes/unreleased/a.yaml', 'kind: Fixed', 1, /^body: /],
  ['.changelog/12.txt', '\n```release-note:bug\nAlign fins', 2, /no closing/],
  ['.changelog/12.txt', 'Align fins', 1, /Expected/],
])('reports the problem in %s with %j', (path, text, line, message) => {
  expect(parseFile(path, text)).toEqual({ problem: { line, message: expect.stringMatching(message) } });
});

it('refuses a fragment past the length limit', () => {
  expect(parseFile('news/1.doc', 'a'.repeat(MAX_FRAGMENT_LENGTH + 1)).problem.message).toContain('exceeds the limit');
});
