import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DECLARATIONS_DIRECTORY, generateFiles } from './generate.ts';

const ADVICE = 'A generated file is out of date. Run `npm run generate`, and commit the result';

test('the JSON Schema and the type declarations are current (`npm run generate` writes them)', async () => {
  const paths = [
    'mergebook.schema.json',
    ...readdirSync(DECLARATIONS_DIRECTORY).map((name) => `${DECLARATIONS_DIRECTORY}/${name}`),
  ];
  expect(new Map(paths.map((path) => [path, readFileSync(path, 'utf8')])), ADVICE).toEqual(await generateFiles());
});
