import { parseVersion } from '../../releases/versions.ts';

const TOKEN_ALIASES: Record<string, string> = { a: 'alpha', b: 'beta', c: 'rc' };

/** Returns a key that is equal for all spellings of a version or tag, whatever its series: `v2.0.0-beta.1`, `2.0b1`. */
export function getVersionKey(text: string): string | null {
  const version = parseVersion(/^v?\d+$/.test(text) ? `${text}.0` : text);
  if (!version) return null;
  const tokens = version.prerelease.map((token, index, { length }) =>
    index < length - 1 && Object.hasOwn(TOKEN_ALIASES, token) ? TOKEN_ALIASES[token] : token,
  );
  return [version.numbers, tokens, version.build].join(' ');
}
