import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../../config/schema.ts';
import { MergebookError } from '../../model/errors.ts';

/** Records the base path in a built site, so that `preview` needs no flag for it. */
const FILE_NAME = 'base-path.txt';

export const getBasePath = ({ site }: Config): string => (site ? new URL(site).pathname : '/');

export const writeBasePath = (directory: string, base: string): void =>
  writeFileSync(join(directory, FILE_NAME), `${base}\n`);

export function readBasePath(directory: string): string {
  if (existsSync(join(directory, FILE_NAME))) return readFileSync(join(directory, FILE_NAME), 'utf8').trim();
  throw new MergebookError(
    `There is no built site in ${directory}. Run mergebook build first, or name its directory with --out.`,
  );
}
