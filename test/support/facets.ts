import { configSchema } from '../../src/config/schema.ts';
import { assignFacets } from '../../src/history/classification/assign-facets.ts';
import type { Change } from '../../src/model/change.ts';
import { parseCodeOwners, parseOwners } from '../../src/parsers/ownership-formats.ts';
import type { Origin } from '../../src/sources/source-record.ts';
import { makeChange } from './change.ts';

export type ChangeFixture = Partial<Change> & { paths?: string[]; mentioned?: string[]; origin?: Origin };

export interface FacetTestOptions {
  /** The text of each OWNERS file, by directory. */
  owners?: Record<string, string>;
  codeOwners?: string;
  /** The files at the tip. Defaults to all changed paths. */
  files?: string[];
  config?: object;
}

/** Runs `assignFacets` on invented changes, numbered from 1. */
export function runAssignFacets(
  fixtures: ChangeFixture[],
  { owners = {}, codeOwners = '', files, config = {} }: FacetTestOptions = {},
) {
  const changes = fixtures.map(({ paths, mentioned, origin, ...fields }, index) =>
    makeChange({ pr: index + 1, title: '', ...fields }),
  );
  const indexById = <T>(getValue: (fixture: ChangeFixture) => T) =>
    new Map(fixtures.map((item, index) => [`${index + 1}`, getValue(item)]));
  const origins = indexById(({ origin }) => origin ?? 'git');
  const ownership = {
    files: files ?? fixtures.flatMap(({ paths }) => paths ?? []),
    owners: new Map(Object.entries(owners).map(([directory, text]) => [directory, parseOwners(text)])),
    codeOwners: parseCodeOwners(codeOwners, () => undefined),
  };
  const input = {
    paths: indexById(({ paths }) => paths ?? []),
    mentionedSigs: indexById(({ mentioned }) => mentioned ?? []),
    sigOrigins: origins,
    kindOrigins: origins,
    ownership,
  };
  return { changes, last: changes.at(-1)!, ...assignFacets(changes, input, configSchema.parse(config)) };
}

export const repeatFixture = (count: number, fixture: ChangeFixture) =>
  Array.from({ length: count }, () => structuredClone(fixture));
