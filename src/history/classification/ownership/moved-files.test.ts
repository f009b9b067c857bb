import { expect, it } from 'vitest';
import { createMovedPathResolver } from './moved-files.ts';

it('resolves a file through several moves, and moves a deleted file with its directory', () => {
  const getCurrentPath = createMovedPathResolver(
    [['a/x.go', 'a/gone.go'], ['a/gone.go'], ['a/x.go', 'b/x.go'], ['b/x.go', 'c/d/x.go']],
    ['c/d/x.go'],
  );
  expect(['a/x.go', 'b/x.go', 'a/gone.go', 'never/seen.go'].map(getCurrentPath)).toEqual([
    'c/d/x.go',
    'c/d/x.go',
    'c/d/gone.go',
    'never/seen.go',
  ]);
});

it('distinguishes files of the same name by directory, and leaves ambiguous ones unresolved', () => {
  const [before, after] = [
    ['old/a/types.go', 'old/b/types.go', 'old/c/types.go'],
    ['new/b/types.go', 'new/a/types.go'],
  ];
  const getCurrentPath = createMovedPathResolver([before, [...before, ...after]], after);
  expect(before.map(getCurrentPath)).toEqual(['new/a/types.go', 'new/b/types.go', 'old/c/types.go']);
});

it('does not treat a copy as a move', () => {
  expect(createMovedPathResolver([['a/x.go'], ['a/x.go', 'b/x.go']], ['a/x.go', 'b/x.go'])('a/x.go')).toBe('a/x.go');
});
