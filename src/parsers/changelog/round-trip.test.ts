import { expect, it } from 'vitest';
import { makeChange } from '../../../test/support/change.ts';
import { createChangelogRepo } from '../../../test/support/changelog-repo.ts';
import { readTestHistory } from '../../../test/support/history.ts';
import { getAnnouncement } from '../../history/notes/announcement.ts';
import { historyToMarkdown } from '../../exporters/markdown/markdown.ts';
import { FORGE } from '../../../test/support/mdx.ts';
import { parseChangelog } from './parse-changelog.ts';

const createTerms = (...names) => names.map((name) => ({ id: name.toLowerCase(), name, description: null }));
const CVE = { id: 'CVE-2020-0001', title: 'Key leak', description: 'Keys leak.', rating: 'High', score: 7.5 };

it.each([null, FORGE])('reads back the Markdown export, with the forge %j', (forge) => {
  const project = {
    name: 'rocket',
    description: null,
    forge,
    facet: { singular: 'Team', plural: 'Teams' },
    packages: [],
    branches: ['main'],
    sigs: createTerms('Apps', 'Node'),
    kinds: createTerms('Feature', 'Support'),
  };
  const changes = [
    { pr: 1, note: 'Rotate keys.', security: true, actionRequired: true, cves: [CVE] },
    { pr: 2, note: 'Rename the key.', actionRequired: true, author: 'Ada Quill', authorIsLogin: false, sigs: ['node'] },
    {
      pr: 3,
      note: 'Run:\n\n```sh\ngo\n```',
      kinds: ['feature'],
      author: 'ada',
      authorIsLogin: true,
      sigs: ['apps', 'node'],
    },
    { pr: 4, note: 'One.\n\nTwo.', kinds: ['support'], sigs: ['apps'], sigSource: 'inferred' },
  ].map((fields) => makeChange({ unreleasedOn: ['main'], ...fields }));
  const sections = parseChangelog('CHANGELOG.md', historyToMarkdown({ project, releases: [], changes }, {}));

  expect(sections).toMatchObject([{ unreleased: true, introduction: '', advisories: [CVE] }]);
  expect(sections[0].entries.map((entry) => ({ ...entry, prs: [...entry.prs, ...entry.numbers] }))).toMatchObject([
    { prs: [1], text: 'Rotate keys.', security: true, actionRequired: true },
    { prs: [2], text: 'Rename the key.', actionRequired: true, authors: ['Ada Quill'], sigs: ['Node'] },
    { prs: [3], text: 'Run:\n\n```sh\ngo\n```', kind: 'feature', authors: ['@ada'], sigs: ['Apps', 'Node'] },
    { prs: [4], text: 'One.\n\nTwo.', kind: 'support', sigs: [] },
  ]);
});

it('announces the same notes when the export replaces the changelog', async () => {
  const repo = createChangelogRepo();
  const readAnnouncement = async () => {
    const history = await readTestHistory(repo);
    const { introduction, notes } = getAnnouncement(history.index, history, history.release('v1.1.0'));
    return { history, introduction, notes };
  };
  const before = await readAnnouncement();
  repo.commit('Update the changelog', {
    files: { 'CHANGELOG.md': historyToMarkdown(before.history, { to: 'v1.1.0' }) },
  });
  const after = await readAnnouncement();

  expect(before.notes).toHaveLength(6);
  expect(after.introduction).toBe('A calm release.');
  // The export credits the authors of the changes where a note has no credits.
  const withAuthors = (note) => ({ ...note, authors: note.authors.length > 0 ? note.authors : expect.any(Array) });
  expect(after.notes).toEqual(before.notes.map(withAuthors));
});
