import { expect, test } from 'vitest';
import { readTestHistory, mergeBackport } from '../../../test/support/history.ts';
import { formatNoteBlock, Repo } from '../../../test/support/repo.ts';
import { getLineFixes } from './line-fixes.ts';

const mergeCveFix = (repo: Repo, pr: number, id: string) =>
  repo.pr(pr, `Fix ${id}`, { body: formatNoteBlock(`Fixed ${id}.`) });

function createRelease(repo: Repo, pr: number, tag: string) {
  repo.pr(pr, `Change ${pr}`);
  repo.tag(tag);
}

async function getAdvisoryRows(repo: Repo) {
  const { index, advisories, getNames } = await readTestHistory(repo);
  return advisories.map(({ id, changes, fixedIn }) => [
    id,
    getNames(index.getChanges(changes)),
    getLineFixes(index, fixedIn, index.getChanges(changes)).map(({ lines, tag }) => `${lines}: ${tag ?? 'none'}`),
  ]);
}

test('reports the fixed version of a CVE per release line, and groups lines with the same result', async () => {
  const repo = new Repo();
  repo.commit('Start');
  for (const minor of [0, 1, 2, 3]) createRelease(repo, minor + 1, `v1.${minor}.0`);
  mergeCveFix(repo, 10, 'CVE-2099-1111');
  createRelease(repo, 11, 'v1.4.0');
  createRelease(repo, 12, 'v1.5.0');
  mergeCveFix(repo, 13, 'CVE-2099-2222');
  repo.branch('release-1.1', 'v1.1.0');
  createRelease(repo, 20, 'v1.1.1');
  mergeBackport(repo, 21, [10]);
  repo.tag('v1.1.2');
  repo.checkout('main');
  expect(await getAdvisoryRows(repo)).toEqual([
    ['CVE-2099-2222', [13], []],
    ['CVE-2099-1111', [10], ['1.1: v1.1.2', '1.2 to 1.3: none', '1.4 and later: v1.4.0']],
  ]);
});

test('says nothing about later lines if only a changelog names the fix', async () => {
  const repo = new Repo();
  repo.commit('Start');
  for (const [tagIndex, tag] of ['v1.0.0', 'v1.0.1', 'v1.1.0'].entries()) createRelease(repo, tagIndex + 1, tag);
  const { index } = await readTestHistory(repo);
  expect(getLineFixes(index, ['v1.0.1'], [])).toEqual([{ lines: '1.0', tag: 'v1.0.1' }]);
});
