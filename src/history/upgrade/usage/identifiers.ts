/** An identifier or a path, with the dashes of a flag. */
export const TOKEN_PATTERN = /(?<![\w-])(--?)?(\w+(?:[-./]\w+){0,30})/g;

/** A longer token is data, such as a certificate. */
export const MAX_TOKEN_LENGTH = 150;

const WORD_PATTERN = /[A-Z]+(?![a-z])\d*|[A-Z]?[a-z\d]+/g;
const API_VERSION_PATTERN = /(?<![^/])([a-z][a-z\d-]*)(?:\.[a-z\d.-]+)?\/(v\d+(?:(?:alpha|beta)\d+)?)(?![^/])/g;

/** The structural keys of most manifests and configuration files, which identify no feature. */
const COMMON_NAMES = new Set(
  `annotations api-version apiversion app args command config containers data default description enabled env false
  feature-gates featuregates id image items key kind labels metadata name namespace null options path port ports spec
  status string template title true type url value values version`.split(/\s+/),
);

export const isCommonName = (name: string): boolean => COMMON_NAMES.has(name.toLowerCase());

export const splitWords = (name: string): string[] => name.match(WORD_PATTERN) ?? [];

/**
 * Returns a case-insensitive lookup key. Three or more words identify a setting in any spelling, so `read-only-port`
 * and `readOnlyPort` share a key. Two do not: `node-name` and `nodeName` are different settings.
 */
export function getLookupKey(name: string): string {
  const words = splitWords(name);
  return (words.length > 2 ? words.join('') : name).toLowerCase();
}

/** Returns each `group/version` in `token`. The key omits the domain, because notes write `rbac/v1` for the full name. */
export const findApiVersions = (token: string): { name: string; key: string }[] =>
  [...token.matchAll(API_VERSION_PATTERN)]
    .filter(([, group]) => group !== 'api')
    .map(([name, group, version]) => ({ name, key: `${group}/${version}` }));

/** Returns the segments of a key path such as `server.hmr.port`, or an empty array for any other token. */
export const splitKeyPath = (token: string): string[] =>
  token.includes('.') && !token.includes('/') ? token.split('.') : [];
