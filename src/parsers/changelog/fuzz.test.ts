import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { findFragments, parseFragment } from '../fragments/parse-fragment.ts';
import { parseChangelog } from './parse-changelog.ts';

const OPTIONS = { seed: 14, numRuns: 300 };
const SYNTAX = [
  ...['\n', '\n\n', '\r\n', '  ', '\t', '\n- ', '\n  * ', '\n## 1.0.0\n', '\n### ', '\n===\n', '\n---\n', '\n```\n'],
  ...[
    '[',
    ']',
    '(',
    ')',
    '`',
    '``',
    '**',
    ':',
    '::',
    '|',
    '\\',
    '<!--',
    '-->',
    '\n.. note::',
    ':pr:`1`',
    '\uFDD0',
    '#12',
  ],
  ...[
    '@ada',
    'abc1234',
    'CVE-2020-0001',
    '[SIG Node]',
    '[a](https://forge.example/a/b/pull/1)',
    'Fixes',
    ' by ',
    '&a',
    '*a',
  ],
  '\n```release-note:bug\n',
];
const arbitraryText = fc
  .array(fc.oneof({ arbitrary: fc.constantFrom(...SYNTAX), weight: 5 }, fc.string({ maxLength: 6 })), {
    maxLength: 80,
    size: 'max',
  })
  .map((parts) => parts.join(''));

function expectValidEntries(entries, source) {
  for (const { text, line, prs, issues, numbers } of entries) {
    expect(text).toMatch(/\S/);
    expect(text).not.toContain('](role:');
    expect(line).toBeGreaterThan(0);
    expect(line).toBeLessThanOrEqual(source.split(/\r\n?|\n/).length);
    expect([...prs, ...issues, ...numbers].every(Number.isSafeInteger)).toBe(true);
  }
}

it.each(['CHANGELOG.md', 'CHANGES.rst', 'NEWS'])('gives valid entries for any text in %s', async (path) => {
  await fc.assert(
    fc.property(arbitraryText, (body) => {
      const text = `1.0.0\n=====\n\n- ${body}`;
      const sections = parseChangelog(path, text);
      expect(sections.length).toBeGreaterThan(0);
      for (const { entries } of sections) expectValidEntries(entries, text);
    }),
    OPTIONS,
  );
});

it.each([
  '.changeset/a.md',
  'news/1.bugfix.rst',
  'releasenotes/notes/a.yaml',
  '.changes/unreleased/a.yaml',
  '.changelog/1.txt',
])('gives valid entries or a problem for any text in %s', async (path) => {
  const prefixes = fc.constantFrom('', '---\na: patch\n---\n', 'body: ', '```release-note:bug\n');
  await fc.assert(
    fc.property(prefixes, arbitraryText, (prefix, body) => {
      const { problem, entries } = parseFragment(findFragments([path])[0], prefix + body);
      if (problem) expect(problem.line).toBeGreaterThan(0);
      else expectValidEntries(entries, prefix + body);
    }),
    OPTIONS,
  );
});

it.each([
  ['CHANGELOG.md', '- a:'],
  ['CHANGES.rst', '.. note::'],
])('does not overflow the stack on deep nesting in %s', (path, opener) => {
  const nested = Array.from({ length: 1500 }, (_, depth) => '  '.repeat(depth) + opener).join('\n');
  expect(parseChangelog(path, `1.0.0\n=====\n\n${nested}`)).toHaveLength(1);
});
