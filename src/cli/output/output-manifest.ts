import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { MergebookError } from '../../model/errors.ts';

/** Each kind of output has its own manifest, so that one never deletes another. Uploads tend to drop dotfiles. */
export const MANIFEST_NAMES = { site: 'mergebook-site.json', mdx: 'mergebook-mdx.json' } as const;
export type OutputKind = keyof typeof MANIFEST_NAMES;

/** An empty, `.`, `..` or `.git` segment. An absolute path starts with an empty one. */
const INVALID_SEGMENT = /(?:^|\/)(?:\.{0,2}|\.git)(?:\/|$)/;

const manifestSchema = z.object({
  generator: z.literal('mergebook'),
  formatVersion: z.literal(1),
  files: z.array(z.string().refine((path) => !INVALID_SEGMENT.test(path), 'Not a path inside the output directory')),
});

export function serializeManifest(files: string[]): string {
  const manifest: z.infer<typeof manifestSchema> = {
    generator: 'mergebook',
    formatVersion: 1,
    files: files.toSorted(),
  };
  return `${JSON.stringify(manifest, null, 1)}\n`;
}

/** The relative paths that the previous run wrote to `directory`, or null if it has no manifest. */
export function readManifest(directory: string, kind: OutputKind): string[] | null {
  const file = join(directory, MANIFEST_NAMES[kind]);
  if (!existsSync(file)) return null;
  const text = readFileSync(file, 'utf8');
  try {
    return manifestSchema.parse(JSON.parse(text)).files;
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(new z.ZodError(error.issues.slice(0, 1))) : 'Not JSON.';
    throw new MergebookError(
      `${file} is not a valid mergebook manifest. Restore it, or name an empty or new directory with --out.\n${cause}`,
    );
  }
}
