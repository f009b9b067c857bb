import type { Cve } from '../../model/change.ts';
import type { Reporter } from '../../model/reporter.ts';
import { listFiles } from '../files/list-files.ts';
import { prepareMap } from './map-keys.ts';
import { mapSchema, type ReleaseNoteMap } from './map-schema.ts';
import { omitUnknownFields, getAuthorLogin, toExplicitFields } from '../note-fields.ts';
import { readYamlDocuments } from '../files/read-yaml.ts';
import type { SourceRecord } from '../source-record.ts';

const documentSchema = mapSchema
  .refine(({ pr, commit }) => pr !== undefined || commit, { path: ['pr'], error: 'is missing' })
  .refine(({ pr, commit }) => pr !== undefined || /^[\da-f]{7,64}$/i.test(commit ?? ''), {
    path: ['commit'],
    error: 'must be a hash of at least 7 digits where "pr" is absent',
  })
  .nullable();

function getCves({ datafields }: ReleaseNoteMap): Cve[] | null {
  if (!datafields?.cve) return null;
  const { id, published: _published, calclink: _calclink, ...details } = datafields.cve;
  return [{ id: id.toUpperCase(), ...omitUnknownFields(details) }];
}

function toRecord(map: ReleaseNoteMap, location: string): SourceRecord {
  const fields = { ...map['release-note'], ...omitUnknownFields(map.releasenote ?? {}) };
  if (map['release-note']?.do_not_publish) fields.do_not_publish = true;
  return {
    origin: 'map',
    location,
    stated: { ...toExplicitFields(fields), ...omitUnknownFields({ cves: getCves(map) }) },
    ...omitUnknownFields({
      pr: map.pr ?? null,
      commit: map.commit || null,
      login: getAuthorLogin(fields),
      pullRequest: map.pr_body ? { body: map.pr_body } : null,
    }),
  };
}

/** Reads the maps in a directory and its subdirectories, in the order of their paths, or those of one file. */
export async function readMaps(directory: string, reporter: Reporter): Promise<SourceRecord[]> {
  const files = await listFiles(directory);
  const records: SourceRecord[] = [];
  for (const file of files ?? [directory]) {
    if (files && !/\.ya?ml$/i.test(file)) {
      reporter.skip('files among the maps that are not YAML', file);
      continue;
    }
    const documents = await readYamlDocuments(file, documentSchema, (data, locate) =>
      prepareMap(data, locate, reporter),
    );
    for (const { value: map, line } of documents) {
      const location = `${file}:${line}`;
      if (!map) {
        reporter.warn(`${location}: left out, because it has no "pr" or "commit" and so is not a map.`);
        continue;
      }
      records.push(toRecord(map, location));
      for (const name of Object.keys(map.datafields ?? {})) {
        if (name !== 'cve') reporter.skip('data fields other than "cve"', `${name} in ${location}`);
      }
    }
  }
  if (records.length === 0) reporter.warn(`${directory} holds no maps. They are files that end in .yaml or .yml.`);
  return records;
}
