import { expect, it } from 'vitest';
import { createPathMatcher } from './path-matcher.ts';

const PATHS = ['docs/a.md', 'docs/.x/b.png', 'docsite/a.md', 'src/docs/c.md', 'README.md'];

it.each(['docs', 'docs/', '/docs', './docs/', 'docs\\', 'docs/**'])('takes %s for the whole directory', (pattern) => {
  expect(PATHS.filter(createPathMatcher([pattern]))).toEqual(['docs/a.md', 'docs/.x/b.png']);
});

it('takes files, globs and the root', () => {
  expect(PATHS.filter(createPathMatcher(['README.md', '*/docs']))).toEqual(['src/docs/c.md', 'README.md']);
  expect(PATHS.filter(createPathMatcher(['.']))).toEqual(PATHS);
  expect(PATHS.filter(createPathMatcher([]))).toEqual([]);
});
