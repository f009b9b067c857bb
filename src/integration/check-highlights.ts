import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { formatUnknownTagError } from '../history/releases/tag-lookup.ts';
import type { Reporter } from '../model/reporter.ts';

/** Warns about hand-written files that are left out. A missing tag is no error, because the file often precedes it. */
export async function checkHighlights(content: string, releases: { tag: string }[], reporter: Reporter): Promise<void> {
  if (!['releases', 'pages'].some((name) => existsSync(join(content, name)))) return;
  // It loads a part of Astro.
  const { readHandWrittenContent } = await import('./read-hand-written.ts');
  const tags = new Set(releases.map(({ tag }) => tag));
  for (const { id, file } of (await readHandWrittenContent(content, (text) => reporter.warn(text))).releases)
    if (!tags.has(id)) reporter.warn(`${file} is left out, since ${formatUnknownTagError(id, releases)}`);
}
