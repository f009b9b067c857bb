import { join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { createTempDirectory, writeFiles } from '../../../test/support/repo.ts';
import { readYamlDocuments } from './read-yaml.ts';

const schema = z.strictObject({
  name: z.string().min(1),
  size: z.enum(['small', 'large']).optional(),
  parts: z.array(z.strictObject({ count: z.int().min(1), spare: z.boolean().optional() })).optional(),
});
const readYaml = (text: string) =>
  readYamlDocuments(join(writeFiles(createTempDirectory(), { 'a.yaml': text }), 'a.yaml'), schema);

test('returns each non-empty document with its line number', async () => {
  expect(await readYaml('# A comment\nname: a\n---\n# Nothing\n---\nname: b\n---\n')).toEqual([
    { value: { name: 'a' }, line: 2 },
    { value: { name: 'b' }, line: 6 },
  ]);
  expect(await readYaml('')).toEqual([]);
});

test.each([
  ['name: a\n---\n\nname: 1.5', 'a.yaml:4: "name" must be text, but is 1.5. Put it in quotes.'],
  ['name:', 'a.yaml:1: "name" must be text, but is empty.'],
  ['name: ""', 'a.yaml:1: "name" must not be empty.'],
  ['\nsize: small', 'a.yaml:2: "name" is missing.'],
  ['size: small\nnmae: a', 'a.yaml:2: "nmae" is not a known key. The nearest one is "name".'],
  ['name: a\nsize: huge', 'a.yaml:2: "size" must be one of small, large, but is the text "huge".'],
  ['name: a\nparts: many', 'a.yaml:2: "parts" must be a list, but is the text "many".'],
  ['name: a\nparts:\n- count: 1\n- count: 0', 'a.yaml:4: "parts[1].count" must be at least 1.'],
  ['name: a\nparts:\n- count: 1\n  spare: maybe', 'a.yaml:4: "parts[0].spare" must be true or false'],
  [
    'name: a\nparts:\n- count: 1\n  sprae: true',
    'a.yaml:4: "parts[0].sprae" is not a known key. The nearest one is "spare".',
  ],
  ['- name: a', 'a.yaml:1: the document must be a set of keys with values, but is a list.'],
  ['size: small\nname: a: b', 'a.yaml:2: this is not valid YAML.'],
  ['name: a\nname: b', 'a.yaml:2: this is not valid YAML.'],
  ['name: a\nparts:\n\t- count: 1', 'a.yaml:3: this is not valid YAML.'],
  ['name:\u00a0a\nsize: small', 'a.yaml:1: this is not valid YAML. Replace its no-break space with a plain one.'],
  ['name: *nowhere', 'a.yaml:1: this is not valid YAML.'],
])('%j fails with a readable message', async (text, message) => {
  await expect(readYaml(text)).rejects.toThrow(message);
});
