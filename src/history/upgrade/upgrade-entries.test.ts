import { expect, test } from 'vitest';
import { mergeBackport, readTestHistory } from '../../../test/support/history.ts';
import { formatNoteBlock, Repo } from '../../../test/support/repo.ts';
import { getAnnouncement } from '../notes/announcement.ts';
import { planUpgrade } from './plan-upgrade.ts';
import { getUpgradeEntries } from './upgrade-entries.ts';
import { collectUpgradeNotes } from './upgrade-notes.ts';

function createRelease(repo: Repo, tag: string, ...notes: string[]) {
  const text = `## ${tag}\n\n${notes.map((note) => `- ${note}\n`).join('')}`;
  repo.commit('Update the changelog', { files: { [`CHANGELOG/CHANGELOG-${tag.slice(1)}.md`]: text } });
  repo.tag(tag);
}

async function createUpgradeReader() {
  const repo = new Repo();
  repo.commit('Start');
  repo.tag('v1.0.0');
  repo.pr(1, 'Change 1');
  repo.pr(2, 'Change 2');
  repo.pr(3, 'Change 3', { body: formatNoteBlock('Not in the changelog.') });
  createRelease(repo, 'v1.1.0-rc.1', 'Early wording. (#1)', 'Archives are signed.');
  repo.branch('release-1.0', 'v1.0.0');
  mergeBackport(repo, 10, [2]);
  createRelease(repo, 'v1.0.1', 'Patch wording. (#10)', 'Certificates were renewed.', 'Mirrors moved.');
  repo.checkout('main');
  repo.pr(4, 'Change 4');
  createRelease(repo, 'v1.1.0', 'Queues pause. (#1, #2)', 'Fourth. (#4)', 'Archives are signed.', 'Mirrors moved.');

  const { index, ...history } = await readTestHistory(repo);
  const notes = collectUpgradeNotes(index, (release) => getAnnouncement(index, history, release));
  return (from: string, to: string) =>
    Object.fromEntries(
      Object.entries(getUpgradeEntries({ index, notes }, planUpgrade(index, from, to))).flatMap(([name, entries]) => {
        const lines = entries
          .filter(({ title }) => title !== 'Update the changelog')
          .map(({ note, title, changes, isAnnounced }) =>
            [!isAnnounced && 'other:', title ?? note.text, ...changes.map(({ id }) => id)].filter(Boolean).join(' '),
          );
        return lines.length > 0 ? [[name, lines]] : [];
      }),
    );
}

test('lists each note once, linked notes by their changes and unlinked ones by their releases', async () => {
  const readUpgrade = await createUpgradeReader();
  expect(readUpgrade('v1.0.1', 'v1.1.0')).toEqual({
    gained: ['Queues pause. 1', 'other: Not in the changelog. 3', 'Fourth. 4', 'Archives are signed.'],
    alreadyRunning: ['Change 2 2', 'Mirrors moved.'],
  });
  expect(readUpgrade('v1.0.0', 'v1.1.0').gained).toEqual([
    'Queues pause. 1 2',
    'other: Not in the changelog. 3',
    'Fourth. 4',
    'Certificates were renewed.',
    'Mirrors moved.',
    'Archives are signed.',
  ]);
  expect(readUpgrade('v1.1.0-rc.1', 'v1.1.0').gained).not.toContain('Archives are signed.');
  expect(readUpgrade('v1.1.0', 'v1.0.1').lost).toContain('Archives are signed.');
  expect(readUpgrade('v1.1.0', 'v1.1.0')).toEqual({});
});
