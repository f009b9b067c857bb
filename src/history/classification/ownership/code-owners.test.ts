import { expect, it } from 'vitest';
import { createCodeOwnersMatcher } from './code-owners.ts';

it.each([
  ['*', ['a', '.github/a/b'], []],
  ['*.js', ['a.js', 'x/y/.a.js'], ['a.json']],
  ['/build/logs/', ['build/logs/a', 'build/logs/x/a'], ['x/build/logs/a', 'build/logs']],
  ['docs/*', ['docs/a.md'], ['docs/x/a.md', 'x/docs/a.md']],
  ['apps/', ['apps/a', 'x/apps/y/a'], ['apps', 'myapps/a']],
  ['**/logs', ['logs/a', 'x/y/logs/z/a'], ['blogs/a']],
  ['/src/*/ui', ['src/a/ui/b.ts'], ['src/a/b/ui/c.ts']],
  ['/Makefile', ['Makefile'], ['x/Makefile']],
  ['/app/(shop)/[id]/{a}+b/', ['app/(shop)/[id]/{a}+b/page.ts'], ['app/shop/i/ab/page.ts']],
  ['/my\\ files/', ['my files/a'], ['my/a']],
])('matches %s as GitHub does', (pattern, matchingPaths, otherPaths) => {
  const findRule = createCodeOwnersMatcher([{ pattern, teams: [] }]);
  expect([...matchingPaths, ...otherPaths].filter((path) => findRule(path))).toEqual(matchingPaths);
});

it('uses the last matching rule, not the most specific', () => {
  const rules = ['/ui/page.js', '*.js', '/other/'].map((pattern) => ({ pattern, teams: [] }));
  expect(createCodeOwnersMatcher(rules)('ui/page.js')).toBe(rules[1]);
});
