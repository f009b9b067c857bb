import {
  findApiVersions,
  getLookupKey,
  isCommonName,
  MAX_TOKEN_LENGTH,
  splitKeyPath,
  splitWords,
  TOKEN_PATTERN,
} from './identifiers.ts';

/** The limit on the total size of the input. */
export const MAX_USAGE_MEGABYTES = 5;
export const MAX_USAGE_BYTES = MAX_USAGE_MEGABYTES * 2 ** 20;

const MAX_EXCERPT_LENGTH = 200;

/** A manifest, a configuration file or command lines. */
export interface UsageSource {
  /** Null for pasted text. */
  file: string | null;
  text: string;
}

/**
 * `identifier` is an API version, a variable or a metric. `resource` is the value of `kind`. `value` is any other name
 * of several words.
 */
export type UsageType = 'flag' | 'gate' | 'identifier' | 'key' | 'resource' | 'value';

/** The first occurrence of a name in the input. */
export interface Usage {
  name: string;
  type: UsageType;
  file: string | null;
  lineNumber: number;
  /** The line, or a part of a long one. It may contain secrets. */
  line: string;
}

/** Maps a lookup key to at most one usage of each type. */
export type UsageIndex = Map<string, Usage[]>;

/** `before` and `after` are the text around `name` on its line. */
function classifyToken(name: string, dashes: string, before: string, after: string): UsageType | null {
  if (dashes) return dashes === '--' || name.length > 3 ? 'flag' : null;
  if (/^[A-Z]\w*[a-z]\w*$/.test(name) && /^["']?\s*[=:]\s*["']?(?:true|false)\b/i.test(after)) return 'gate';
  if (/^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/.test(name)) return 'identifier';
  if (/^[A-Z][A-Z\d]{3,}$/.test(name) && (after.startsWith('=') || /\$\{?$/.test(before))) return 'identifier';
  if (/^["']?\s*(?::(?![/\d])|=(?!=))|^":/.test(after) || (/^\s*\[+$/.test(before) && after.startsWith(']')))
    return 'key';
  if (/^[a-z][a-z\d]*(?:_[a-z\d]+)+$/.test(name)) return 'identifier';
  if (splitWords(name).length < 2) return null;
  return /\bkind["']?:\s*["']?$/.test(before) ? 'resource' : 'value';
}

/** Yields the lookup key, name and type of each usage in one token. */
function* expandToken(name: string, dashes: string, type: UsageType | null): Generator<[string, string, UsageType]> {
  const apiVersions = findApiVersions(name);
  for (const version of apiVersions) yield [version.key, version.name, 'identifier'];
  if (type === null || apiVersions.length > 0) return;
  const isCommon = isCommonName(name) && (type !== 'flag' || name === 'feature-gates');
  if (!isCommon) yield [getLookupKey(name), dashes + name, type];
  if (type === 'flag') return;
  // A query names the series of a histogram, and a note names the histogram.
  const metric = type === 'identifier' && /^(\w+_\w+)_(?:bucket|sum|count)$/.exec(name)?.[1];
  if (metric) yield [getLookupKey(metric), metric, type];
  for (const segment of splitKeyPath(name)) {
    const segmentType = classifyToken(segment, '', '', type === 'key' ? ': ' : '');
    if (segmentType && !isCommonName(segment)) yield [getLookupKey(segment), segment, segmentType];
  }
}

/** A long line is cut at white space, so that no credential loses the context that identifies it. */
function getExcerpt(line: string, start: number, token: string): string {
  if (line.length <= MAX_EXCERPT_LENGTH) return line.trim();
  const rest = line.slice(start, start + MAX_EXCERPT_LENGTH);
  const prefix = line.slice(Math.max(0, start - MAX_EXCERPT_LENGTH), start).trim() ? '… ' : '';
  if (start + rest.length === line.length) return prefix + rest.trimEnd();
  return `${prefix}${rest.slice(0, Math.max(token.length, rest.lastIndexOf(' ')))} …`;
}

/** Finds the flags, feature gates, API versions, keys, metrics and variables in text of any format. Skips comments. */
export function extractUsages(sources: UsageSource[]): UsageIndex {
  const usages: UsageIndex = new Map();
  for (const { file, text } of sources) {
    let lineNumber = 0;
    for (const yamlDocument of text.replace(/\r\n?/g, '\n').split(/\n(?=---)/)) {
      // Any value of a Secret is confidential, whatever its key.
      const isSecret = /\bkind["']?: ?["']?Secret\b/.test(yamlDocument);
      for (const line of yamlDocument.split('\n')) {
        lineNumber++;
        if (/^\s*(?:#|\/\/|;)/.test(line)) continue;
        for (const { 0: token, 1: dashes = '', 2: name = '', index } of line.matchAll(TOKEN_PATTERN)) {
          if (name.length < 2 || name.length > MAX_TOKEN_LENGTH || /^\d/.test(name)) continue;
          const end = index + token.length;
          const tokenType = classifyToken(
            name,
            dashes,
            line.slice(Math.max(0, index - 16), index),
            line.slice(end, end + 16),
          );
          for (const [key, usageName, type] of expandToken(name, dashes, tokenType)) {
            const known = usages.get(key) ?? [];
            if (known.some((usage) => usage.type === type)) continue;
            const excerpt = isSecret ? `${token} …` : getExcerpt(line, index, token);
            usages.set(key, [...known, { name: usageName, type, file, lineNumber, line: excerpt }]);
          }
        }
      }
    }
  }
  return usages;
}
