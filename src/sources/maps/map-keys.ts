import { distance } from 'fastest-levenshtein';
import { MergebookError } from '../../model/errors.ts';
import type { Reporter } from '../../model/reporter.ts';
import { describeIssue, isMapping, type Locate } from '../files/validate-input.ts';
import { cveSchema, mapSchema } from './map-schema.ts';

const NOTE_KEYS = ['releasenote', 'release-note'];
const FLAG_KEY = 'do_not_publish';
const FLAG_LINE = /^[ \t]*do_not_publish: *true *$/m;

/** By lowercase spelling. Kubernetes' tooling ignores letter case here, and has two older names. */
const CVE_KEYS = new Map([
  ...Object.keys(cveSchema.shape).map((key) => [key.toLowerCase(), key] as const),
  ['trackingissue', 'issue'],
  ['pullrequests', 'linkedPRs'],
]);

const normalizeKey = (key: string): string => key.toLowerCase().replace(/[^a-z]/g, '');
const resemblesFlagKey = (key: string): boolean => distance(normalizeKey(key), 'donotpublish') <= 3;
const resemblesNoteKey = (key: string): boolean => distance(normalizeKey(key), 'releasenote') <= 2;

/** Throws for a misspelled or misplaced `do_not_publish` at any depth, since ignoring it would publish the note. */
function checkFlagKeys(data: unknown, locate: Locate): void {
  // YAML aliases can form cycles.
  const visited = new Set<unknown>();
  function visitValue(value: unknown, path: string[]): void {
    if (typeof value !== 'object' || value === null || visited.has(value)) return;
    visited.add(value);
    const isNote = path.length === 1 && NOTE_KEYS.includes(path[0] ?? '');
    for (const [key, child] of Object.entries(value)) {
      const childPath = [...path, key];
      if (resemblesFlagKey(key) && !(isNote && key === FLAG_KEY)) {
        const advice = isNote ? `The nearest one is "${FLAG_KEY}"` : `Put "${FLAG_KEY}" directly under "releasenote"`;
        throw new MergebookError(`${locate(childPath)}: "${childPath.join('.')}" is not a known key. ${advice}.`);
      }
      if (isNote && typeof child === 'string' && FLAG_LINE.test(child)) {
        throw new MergebookError(
          `${locate(childPath)}: "${FLAG_KEY}" is part of "${key}". Indent it as far as "${key}".`,
        );
      }
      visitValue(child, childPath);
    }
  }
  visitValue(data, []);
}

function normalizeCveKeys({ datafields }: Record<string, unknown>): void {
  if (!isMapping(datafields) || !isMapping(datafields['cve'])) return;
  datafields['cve'] = Object.fromEntries(
    Object.entries(datafields['cve']).map(([key, value]) => [CVE_KEYS.get(key.toLowerCase()) ?? key, value]),
  );
}

function removeUnknownKeys(data: Record<string, unknown>, locate: Locate, reporter: Reporter): void {
  for (const issue of mapSchema.safeParse(data).error?.issues ?? []) {
    if (issue.code !== 'unrecognized_keys') continue;
    const parent = issue.path.reduce<object>((value, step) => Reflect.get(value, step) as object, data);
    for (const key of issue.keys) {
      // These stay, so that validation rejects them.
      if (resemblesNoteKey(key) || (issue.path.length < 2 && /publish/i.test(key))) continue;
      const path = [...issue.path, key];
      reporter.warn(describeIssue(path, 'is not a known key, and is ignored', locate));
      Reflect.deleteProperty(parent, key);
    }
  }
}

/** Prepares a document for `mapSchema`. Returns null if it has none of a map's keys: another tool's settings. */
export function prepareMap(data: unknown, locate: Locate, reporter: Reporter): unknown {
  if (!isMapping(data)) return data;
  checkFlagKeys(data, locate);
  if (!Object.keys(data).some((key) => Object.hasOwn(mapSchema.shape, key.toLowerCase()))) return null;
  normalizeCveKeys(data);
  removeUnknownKeys(data, locate, reporter);
  return data;
}
