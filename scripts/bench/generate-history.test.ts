import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { runCli } from '../../test/support/cli.ts';
import { createTempDirectory, writeFiles } from '../../test/support/repo.ts';
import { generateHistory } from './generate-history.ts';

async function generateRepository(mergeCount: number) {
  const cwd = createTempDirectory();
  await generateHistory(cwd, mergeCount);
  return { cwd, git: (...args: string[]) => execFileSync('git', args, { cwd, encoding: 'utf8' }).trim().split('\n') };
}

test('is deterministic and has exactly the requested number of merges', async () => {
  const [first, second] = [await generateRepository(250), await generateRepository(250)];
  expect(first.git('show-ref')).toEqual(second.git('show-ref'));
  expect(first.git('rev-list', '--all', '--merges')).toHaveLength(250);
});

test('has releases, notes, SIGs, backports and reverts in the proportions of a large project', async () => {
  const { cwd } = await generateRepository(2002);
  const { changes, releases } = JSON.parse((await runCli(['export', cwd, '--format', 'json'])).stdout);
  const pullRequests: Record<string, unknown>[] = changes.filter(({ pr }: { pr: unknown }) => pr !== null);
  const getPercentage = (field: string, pattern: RegExp) =>
    pullRequests.filter((pullRequest) => pattern.test(String(pullRequest[field]))).length / 20;
  const expectBetween = (low: number, high: number) =>
    expect.toSatisfy((percentage: number) => percentage > low && percentage < high);

  expect([pullRequests.length, releases.length]).toEqual([2002, 26]);
  expect(releases.map(({ tag }: { tag: string }) => tag)).toEqual(
    expect.arrayContaining(['v1.0.0', 'v1.0.9', 'v1.1.0-beta.1', 'v1.1.0-rc.1', 'v1.1.1']),
  );
  expect({
    notes: getPercentage('noteStatus', /^note$/),
    stated: getPercentage('sigSource', /stated/),
    owners: getPercentage('sigSource', /owners/),
    backports: getPercentage('backportOf', /\d/),
    reverts: getPercentage('reverts', /\d/),
  }).toEqual({
    notes: expectBetween(8, 13),
    stated: expectBetween(5, 12),
    owners: expectBetween(40, 90),
    backports: expectBetween(3, 9),
    reverts: expectBetween(0.5, 3),
  });
});

test('rejects a non-empty directory', async () => {
  await expect(generateHistory(writeFiles(createTempDirectory(), { 'mine.txt': '' }), 1)).rejects.toThrow(
    'is not empty',
  );
});
