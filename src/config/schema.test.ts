import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { configSchema } from './schema.ts';

test('the manual names every setting', () => {
  const manual = readFileSync(new URL('../../docs/configuration.md', import.meta.url), 'utf8');
  expect(Object.keys(configSchema.shape).filter((key) => !manual.includes(`\`${key}\``))).toEqual([]);
});
