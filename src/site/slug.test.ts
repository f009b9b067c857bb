import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createSlugger } from './slug.ts';

test.each(['v1.2.3', 'v1.2.3-rc.1+build', '@acme/ui@2.0.0', 'api/v1.2.3'])('the tag %s is its own path', (tag) => {
  expect(createSlugger([tag], { nested: true })(tag)).toBe(tag);
});

test.each([
  ['a/b', 'a~2f~b'],
  ['..', '~2e~~2e~'],
  ['c#?', 'c~23~~3f~'],
  ['index.html', 'index~2e~html'],
])('the name %s becomes the one directory %s', (name, directory) => {
  expect(createSlugger([name], { nested: false })(name)).toBe(directory);
});

test('names that differ only in case get directories that differ in more', () => {
  const names = ['V1.0.0', 'v1.0.0'];
  expect(new Set(names.map(createSlugger(names, { nested: true })).map((slug) => slug.toLowerCase())).size).toBe(2);
});

test('any names get paths that every file system keeps apart, and that stay below their directory', async () => {
  const pieces = [...'aAéÉ日ि./\\ #%?~:', 'e\u0301', '..', '~2e~', '.html', '%'.repeat(90), '日'.repeat(90)];
  const name = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 4 }).map((parts) => parts.join(''));
  const property = fc.property(fc.uniqueArray(name, { maxLength: 30, size: 'max' }), (names) => {
    const slugs = names.map(createSlugger(names, { nested: false }));
    expect(new Set(slugs.map((slug) => slug.normalize().toLowerCase())).size).toBe(names.length);
    for (const directory of slugs.flatMap((slug) => slug.split('/'))) {
      expect(directory).not.toMatch(/^$|^\.|\.$|\.html$|[\\ #%?:]/);
      expect(Buffer.byteLength(`${directory}.xml`)).toBeLessThanOrEqual(255);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
