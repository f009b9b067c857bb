import { computeFingerprint, computeTitleKey } from '../../parsers/message/fingerprint.ts';
import type { SourceRecord } from '../../sources/source-record.ts';

/** Git's default minimum length of an abbreviated hash. */
const HASH_PREFIX_LENGTH = 7;
const FNV_OFFSET_BASIS = 0xcbf29ce484222325n;
const FNV_PRIME = 0x100000001b3n;

/** FNV-1a: can continue from `seed`, and needs no Node API. */
function hashText(text: string, seed = FNV_OFFSET_BASIS): bigint {
  let value = seed;
  for (let index = 0; index < text.length; index++) {
    value = BigInt.asUintN(64, (value ^ BigInt(text.charCodeAt(index))) * FNV_PRIME);
  }
  return value;
}

/**
 * Returns cumulative hashes of `message`: through the title, then through each body line. Skips lines that contain `/`,
 * because a dump copied from a forge's pages has shortened links.
 */
function computePrefixHashes(message: string): bigint[] {
  const { titleKey, lines } = computeFingerprint(message);
  let value = hashText(titleKey);
  return [value, ...lines.filter((line) => !line.includes('/')).map((line) => (value = hashText(line, value)))];
}

/** Returns the id of a merge without a PR number or hash. The `d` prefix prevents collisions with PR numbers. */
export function getDumpRecordId(record: SourceRecord): string {
  const { titleKey, lines, certainLineCount } = computeFingerprint(record.message ?? '');
  const value = hashText(titleKey + lines.slice(0, certainLineCount).join(''));
  return `d${BigInt.asUintN(44, value ^ (value >> 20n))
    .toString(16)
    .padStart(11, '0')}`;
}

const getRecordKeys = ({ pr, commit }: SourceRecord): string[] => [
  ...(pr === undefined ? [] : [`#${pr}`]),
  ...(commit === undefined ? [] : [commit.slice(0, HASH_PREFIX_LENGTH)]),
];

/** Returns the `bodies` that do not start with a complete message from `known`. */
function filterUnknownBodies(bodies: SourceRecord[], known: SourceRecord[]): SourceRecord[] {
  if (bodies.length === 0) return [];
  const titleKeys = new Set(bodies.map(({ message = '' }) => computeTitleKey(message)));
  const candidates = known.flatMap(({ message }) =>
    message && titleKeys.has(computeTitleKey(message)) ? [message] : [],
  );
  const fullHashes = new Set(candidates.map((message) => computePrefixHashes(message).at(-1)));
  return bodies.filter(
    ({ message = '' }) => fullHashes.size === 0 || !computePrefixHashes(message).some((value) => fullHashes.has(value)),
  );
}

/** Returns the distinct `dumpRecords` that are not in `gitRecords`, in their original order. */
export function deduplicateDumpRecords(dumpRecords: SourceRecord[], gitRecords: SourceRecord[]): SourceRecord[] {
  if (dumpRecords.length === 0) return [];
  const keyedRecords = dumpRecords.filter((record) => getRecordKeys(record).length > 0);
  const bodies = dumpRecords.filter((record) => getRecordKeys(record).length === 0);
  const candidates = new Set([...keyedRecords, ...filterUnknownBodies(bodies, [...gitRecords, ...keyedRecords])]);

  const seen = new Set(gitRecords.flatMap(getRecordKeys));
  return dumpRecords.filter((record) => {
    if (!candidates.has(record)) return false;
    // Prefer the PR number, because short hashes collide in a large history.
    const key = getRecordKeys(record)[0] ?? getDumpRecordId(record);
    return !seen.has(key) && seen.add(key);
  });
}
