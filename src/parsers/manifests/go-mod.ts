import type { Dependency } from '../../model/dependency.ts';
import type { Manifest } from './manifest.ts';

/** A comment, a quoted string, an operator or a word. */
const TOKEN = /\/\/.*|"[^"]*"|`[^`]*`|=>|[()]|(?:(?!\/\/|=>)[^\s()"`])+/g;

/** Yields the tokens of each directive, with blocks expanded so that every directive starts with its verb. */
function* readDirectives(text: string): Generator<string[]> {
  let blockVerb: string | undefined;
  for (const line of text.split(/\r\n?|\n/)) {
    const tokens = (line.match(TOKEN) ?? []).flatMap((token) =>
      token.startsWith('//') ? [] : token.replace(/["`]/g, ''),
    );
    if (tokens.length === 0 || tokens.slice(1).join('') === '()') continue;
    if (blockVerb === undefined && tokens[1] === '(') blockVerb = tokens[0];
    else if (tokens[0] === ')') blockVerb = undefined;
    else yield blockVerb === undefined ? tokens : [blockVerb, ...tokens];
  }
  if (blockVerb !== undefined) throw new SyntaxError(`The ${blockVerb} block is not closed.`);
}

/** Returns the direct and indirect requirements after replacement. Throws if `text` is invalid. */
export function parseGoMod(text: string): Manifest {
  const requirements: [path: string, version: string][] = [];
  const replacements = new Map<string, string[]>();
  let name: string | undefined;
  for (const [verb = '', ...operands] of readDirectives(text)) {
    const [path = '', version = ''] = operands;
    const arrowIndex = operands.indexOf('=>');
    if (verb === 'module') name = path;
    else if (verb === 'require' && operands.length === 2) requirements.push([path, version]);
    else if (verb === 'replace' && arrowIndex > 0)
      replacements.set(operands.slice(0, arrowIndex).join(' '), operands.slice(arrowIndex + 1));
    else if (!/^(?!require$|replace$)[a-z]+$/.test(verb)) throw new SyntaxError(`Invalid directive: ${verb}`);
  }
  if (name === undefined) throw new SyntaxError('The module directive is missing.');

  const dependencies = requirements.map(([path, version]): Dependency => {
    const [newPath, newVersion] = replacements.get(`${path} ${version}`) ?? replacements.get(path) ?? [path, version];
    // A replacement without a version is a directory.
    if (newVersion === undefined) return [path, null];
    return [path, newPath === path ? newVersion : `${newPath} ${newVersion}`];
  });
  return { name, dependencies };
}
