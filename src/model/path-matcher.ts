import picomatch from 'picomatch';

/** `./docs/`, `/docs` and `docs\` all mean `docs`. */
const tidy = (pattern: string): string => pattern.replaceAll('\\', '/').replace(/^\.?\/+|\/+$/g, '');

/** Tests paths from the repository's root against files, directories or globs. A directory matches everything under it. */
export function createPathMatcher(patterns: string[]): (path: string) => boolean {
  const globs = patterns.map(tidy).flatMap((glob) => (glob === '' || glob === '.' ? ['**'] : [glob, `${glob}/**`]));
  const matches = picomatch(globs, { dot: true, windows: false, nonegate: true });
  return (path) => matches(path);
}
