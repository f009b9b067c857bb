import type { Reporter } from '../../model/reporter.ts';
import type { SourceRecord } from '../../sources/source-record.ts';
import { createCommitLookup } from '../graph/commit-lookup.ts';
import { getRecordId } from './combine-records.ts';

/**
 * Partitions `maps` by whether one of `records` has their change, because a map cannot create one. A map without a `pr`
 * names its change by any of its commits, and is returned with the `pr` and `commit` that identify the change.
 */
export function matchMaps(
  maps: SourceRecord[],
  records: SourceRecord[],
  changeIdsByCommit: Map<string, string> | undefined,
  reporter: Reporter,
): { matched: SourceRecord[]; unmatched: SourceRecord[] } {
  const recordsById = new Map((maps.length > 0 ? records : []).map((record) => [getRecordId(record), record]));
  const findChangeId = createCommitLookup(
    changeIdsByCommit ?? new Map([...recordsById].flatMap(([id, { commit }]) => (commit ? [[commit, id]] : []))),
  );
  const result = { matched: [] as SourceRecord[], unmatched: [] as SourceRecord[] };
  for (const map of maps) {
    const { pr, commit = '', location = 'A map', stated } = map;
    const record = recordsById.get(pr === undefined ? (findChangeId(commit.toLowerCase()) ?? '') : String(pr));
    if (record) {
      const identity = { ...(record.pr !== undefined && { pr: record.pr }), commit: record.commit ?? commit };
      result.matched.push(pr === undefined ? { ...map, ...identity } : map);
      continue;
    }
    const name = pr === undefined ? `exactly one commit ${commit}` : `pull request #${pr}`;
    const effect = stated?.doNotPublish ? 'only withholds copies of its note' : 'is not used';
    reporter.warn(`${location}: no source has ${name}, so this map ${effect}.`);
    result.unmatched.push(map);
  }
  return result;
}
