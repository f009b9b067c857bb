import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createSampleRepository } from '../../scripts/sample/make-sample.ts';
import { readTestHistory } from './history.ts';

/** Returns the sample's history without building its site. */
export async function readSampleHistory() {
  const temporaryDirectory = mkdtempSync(join(tmpdir(), 'mergebook-sample-'));
  try {
    const path = join(temporaryDirectory, 'repository');
    await createSampleRepository(path);
    return (await readTestHistory({ path })).index;
  } finally {
    rmSync(temporaryDirectory, { recursive: true, force: true });
  }
}
