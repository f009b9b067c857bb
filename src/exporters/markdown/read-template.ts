import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../../model/errors.ts';
import { readText } from '../../sources/files/read-text.ts';
import type { Template } from './render-template.ts';

const BUILT_IN_NAMES = ['kubernetes', 'keep-a-changelog', 'github'];
const MAX_MEGABYTES = 1;

export const readBuiltInTemplate = (name = 'kubernetes'): Template => ({
  name,
  source: readFileSync(join(import.meta.dirname, 'templates', `${name}.liquid`), 'utf8'),
});

/** Reads a built-in template by its name, or else the file at that path. */
export async function readTemplate(name: string | undefined): Promise<Template> {
  if (name === undefined || BUILT_IN_NAMES.includes(name)) return readBuiltInTemplate(name);
  if (existsSync(name)) return { name, source: await readText(name, MAX_MEGABYTES) };
  throw new UsageError(`--template: ${name} is neither a file nor one of ${BUILT_IN_NAMES.join(', ')}.`);
}
