/**
 * Matches words joined by punctuation, including a flag's leading dashes or a package scope's `@`. The lookahead skips
 * ordinary words, which are most of a text.
 */
const TOKEN_PATTERN = /(?<![\w-])(?![A-Z]?[a-z]*(?:[\s,)]|\.\s))(?:--?|@)?\w+(?:(?:[-./]|::)\w+)*/g;
const IDENTIFIER_HINT_PATTERN = /^-|\w[-./_:]+\w|[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}/;
/** Matches `apps/v1` in `k8s.io/api/apps/v1.Deployment`. */
const API_VERSION_PATTERN = /\w+\/v\d\w*(?!\w|\.\d)/g;
const MAX_IDENTIFIER_LENGTH = 120;

const isIdentifier = (token: string): boolean =>
  IDENTIFIER_HINT_PATTERN.test(token) && token.length <= MAX_IDENTIFIER_LENGTH && !/^-?v?[\d.]+$/.test(token);

/** Extracts flags, feature gates, API versions, paths and other identifiers, lowercased with punctuation intact. */
export function extractIdentifiers(text: string): string[] {
  const identifiers: string[] = [];
  for (const token of text.match(TOKEN_PATTERN) ?? []) {
    if (!isIdentifier(token)) continue;
    identifiers.push(token.toLowerCase());
    if (token.includes('/v')) identifiers.push(...(token.toLowerCase().match(API_VERSION_PATTERN) ?? []));
    const parts = token.replace(/^[-@]+/, '').split(/[./:]/);
    // Extract `RuntimeClass` from `RuntimeClass-aware`.
    if (token.includes('-')) parts.push(...parts.flatMap((part) => (part.includes('-') ? part.split('-') : [])));
    for (const part of parts) if (part !== token && isIdentifier(part)) identifiers.push(part.toLowerCase());
  }
  return identifiers;
}

/** Returns the identifier if `query` is exactly one, else null. Ignores quotes, backticks and a flag's `=value`. */
export function parseIdentifierQuery(query: string): string | null {
  const unquoted = query
    .replace(/^[`'"“]|[`'"”]$/g, '')
    .replace(/^[–—]/, '--')
    .replace(/^(-[^=\s]+)=\S*$|\(\)$/, '$1');
  return extractIdentifiers(unquoted)[0] === unquoted.toLowerCase() ? unquoted.toLowerCase() : null;
}
