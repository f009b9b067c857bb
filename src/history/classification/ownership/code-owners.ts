import picomatch from 'picomatch';
import type { CodeOwnersRule } from '../../../parsers/ownership-formats.ts';
import { getDirectory } from '../paths.ts';

/** CODEOWNERS supports only the wildcards `*`, `**` and `?`. */
const GLOB_OPTIONS = { dot: true, windows: false, nonegate: true, nobrace: true, noextglob: true };

interface Matcher {
  rule: CodeOwnersRule;
  index: number;
  /** The literal path prefix of every path that the rule can match. */
  base: string;
  matches: (path: string) => boolean;
}

function toMatcher(rule: CodeOwnersRule, index: number): Matcher {
  const pattern = rule.pattern.replace(/\\(.)/g, '$1');
  const body = pattern.replace(/^\/|\/$/g, '') || '**';
  const anchored = pattern.slice(0, -1).includes('/');
  const glob = (anchored ? body : `**/${body}`).replace(/[[\]()|+\\]/g, '\\$&');
  // Unlike in .gitignore, `docs/*` does not match subdirectories of docs.
  const globs = pattern.endsWith('/') ? [`${glob}/**/*`] : pattern.endsWith('/*') ? [glob] : [glob, `${glob}/**`];
  const wildcard = body.search(/[*?]/);
  const base = !anchored ? '' : wildcard < 0 ? body : getDirectory(body.slice(0, wildcard));
  return { rule, index, base, matches: picomatch(globs, GLOB_OPTIONS) };
}

/**
 * Creates a function that returns the last rule matching a path. It tests only rules whose `base` contains the path.
 */
export function createCodeOwnersMatcher(rules: CodeOwnersRule[]): (path: string) => CodeOwnersRule | undefined {
  const byBase = Map.groupBy(rules.map(toMatcher), ({ base }) => base);
  return (path) => {
    let last: Matcher | undefined;
    for (let base = path; ; base = getDirectory(base)) {
      const match = byBase.get(base)?.findLast(({ matches }) => matches(path));
      if (match && match.index > (last?.index ?? -1)) last = match;
      if (base === '') return last?.rule;
    }
  };
}
