import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findUnsupportedFeatures } from '../../test/support/browser-compatibility.ts';
import { createTempDirectory, writeFiles } from '../../test/support/repo.ts';

const documentation = readFileSync(new URL('../../docs/upgrades.md', import.meta.url), 'utf8');
const [, chrome, firefox, safari] = /Chrome (\d+), Firefox (\d+), Safari (\d+\.\d+)/.exec(documentation)!;
const versions = { chrome: Number(chrome), firefox: Number(firefox), safari: Number(safari) };

test('browser code uses only the APIs and syntax of the documented browser versions', async () => {
  const files = globSync(join(import.meta.dirname, '**/*.ts')).filter((file) => !file.endsWith('.test.ts'));
  expect(files).toContain(join(import.meta.dirname, 'site.ts'));
  expect(await findUnsupportedFeatures(files, versions)).toEqual([]);
});

test('the check finds newer static methods, instance methods, globals and syntax, also in imports', async () => {
  const directory = writeFiles(createTempDirectory(), {
    'entry.ts': `import './imported.ts';
      URL.parse('a'); new Set().union(new Set()); [1].values().map(String); new Map().getOrInsert(1, 2);
      document.body.getHTML(); Temporal; Promise.try(String); [1].toSorted(); new URL('a').href;`,
    'imported.ts': 'export function open() { using resource = null; }',
  });
  expect(await findUnsupportedFeatures([join(directory, 'entry.ts')], versions)).toEqual([
    ...['parse', 'union', 'map', 'getOrInsert', 'getHTML', 'Temporal', 'try'].map((name) => `entry.ts: ${name}`),
    'imported.ts: syntax',
  ]);
});
