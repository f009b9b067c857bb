import { expect, test } from 'vitest';
import { readTestHistory, mergeBackport, mergeRevert } from '../../../test/support/history.ts';
import { formatNoteBlock, Repo } from '../../../test/support/repo.ts';
import { auditChanges } from './audit.ts';

test('classifies each merge exactly once, and a backport like its original', async () => {
  const repo = new Repo();
  repo.commit('Start');
  repo.tag('v1.0.0');
  repo.pr(1, 'Change 1', { body: formatNoteBlock('Added a flag.') });
  repo.pr(2, 'Change 2', { body: formatNoteBlock('NONE') });
  repo.pr(3, 'Change 3');
  repo.pr(4, 'Change 4', { body: formatNoteBlock('Added another.') });
  mergeRevert(repo, 5, 4);
  repo.pr(6, 'Update the changelog');
  repo.tag('v1.1.0');
  repo.branch('release-1.0', 'v1.0.0');
  for (const original of [1, 2, 3]) mergeBackport(repo, 10 + original, [original]);
  mergeBackport(repo, 14, [2, 3]);
  repo.tag('v1.0.1');
  repo.checkout('main');

  const { index, release, getFoldedRelease, getNames } = await readTestHistory(repo);
  const auditRelease = (tag: string) => {
    const lists = auditChanges(index, index.getChanges(release(tag).changes), getFoldedRelease(tag));
    return Object.fromEntries(Object.entries(lists).map(([name, changes]) => [name, getNames(changes)]));
  };
  expect(auditRelease('v1.1.0')).toEqual({ noted: [1], needsNone: [2, 6], missing: [3], reverted: [4, 5] });
  expect(auditRelease('v1.0.1')).toEqual({ noted: [11], needsNone: [12], missing: [13, 14], reverted: [] });
});
