import { mkdirSync, readdirSync, readFileSync, unlinkSync, writeFileSync } from 'node:fs';
import { MergebookError } from '../../model/errors.ts';
import { formatNumber } from '../../model/format.ts';
import type { HistoryWithBodies } from '../../model/history.ts';
import type { Reporter } from '../../model/reporter.ts';
import { changeToMdx, isGeneratedMdx } from './write-mdx.ts';

const EMPTY_BODY = { description: '', unattributed: '', shortened: false };
const FILES_PER_PROGRESS_REPORT = 500;

/**
 * Writes `ID.mdx` for each change, skipping files that are up to date, and deletes the generated files of changes that
 * no longer exist. Other files are never changed. Synchronous calls are several times faster for files this small.
 */
export function writeMerges(
  { changes, bodies, project }: HistoryWithBodies,
  directory: string,
  reporter: Reporter,
): void {
  reporter.stage('Writing MDX');
  mkdirSync(directory, { recursive: true });
  const entries = readdirSync(directory, { withFileTypes: true });
  const unvisited = new Map(entries.map((entry) => [entry.name, entry]));

  for (const [index, change] of changes.entries()) {
    if (index % FILES_PER_PROGRESS_REPORT === 0)
      reporter.progress(`${formatNumber(index)} of ${formatNumber(changes.length)}`);
    const name = `${change.id}.mdx`;
    const file = `${directory}/${name}`;
    const mdx = changeToMdx(change, bodies.get(change.id) ?? EMPTY_BODY, project);
    const entry = unvisited.get(name);
    if (entry) {
      unvisited.delete(name);
      const existing = entry.isFile() ? readFileSync(file, 'utf8') : null;
      if (existing === mdx) continue;
      // An interrupted write leaves an empty file.
      if (existing === null || (existing !== '' && !isGeneratedMdx(name, existing))) {
        throw new MergebookError(`${file} was not written by mergebook, which needs that path. Move or delete it.`);
      }
    }
    writeFileSync(file, mdx);
  }

  for (const [name, entry] of unvisited) {
    const file = `${directory}/${name}`;
    if (entry.isFile() && name.endsWith('.mdx') && isGeneratedMdx(name, readFileSync(file, 'utf8'))) unlinkSync(file);
  }
}
