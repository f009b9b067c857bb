// The internal file through which the build script passes the history to Astro. It is JSON Lines, because a large
// history exceeds the maximum length of a string: first the small fields, then the releases and changes in batches.
import { closeSync, mkdirSync, openSync, renameSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { History } from '../model/history.ts';

/** Splits `items` into lines of the form `[key, items]`. */
function* toBatches(key: string, items: unknown[], size: number): Generator<[string, unknown[]]> {
  for (let start = 0; start < items.length; start += size) yield [key, items.slice(start, start + size)];
}

export function writeHistoryFile(file: string, history: History): void {
  const { project, advisories, unreleasedSection, dependencies, releases, changes } = history;
  const header: History = { project, advisories, unreleasedSection, dependencies, releases: [], changes: [] };
  mkdirSync(dirname(file), { recursive: true });
  const temporaryFile = `${file}.tmp`;
  const descriptor = openSync(temporaryFile, 'w');
  for (const line of [header, ...toBatches('releases', releases, 10), ...toBatches('changes', changes, 1000)]) {
    writeFileSync(descriptor, `${JSON.stringify(line)}\n`);
  }
  closeSync(descriptor);
  renameSync(temporaryFile, file);
}

export async function readHistoryFile(file: string): Promise<History> {
  const bytes = await readFile(file);
  const lines: unknown[] = [];
  for (let start = 0, end; (end = bytes.indexOf('\n', start)) >= 0; start = end + 1) {
    lines.push(JSON.parse(bytes.toString('utf8', start, end)));
  }
  const [history, ...batches] = lines as [History, ...['releases' | 'changes', never[]][]];
  for (const [key, items] of batches) history[key].push(...items);
  return history;
}
