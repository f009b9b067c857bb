import { expect, test, vi } from 'vitest';
import { MockGitHubServer } from '../support/github.ts';
import { readTestNotes, releaseWithChangelog } from '../support/notes.ts';
import { createTempDirectory, formatNoteBlock, Repo, writeFiles } from '../support/repo.ts';

const writeMaps = (...documents: object[]) => [
  writeFiles(createTempDirectory(), { 'maps.yaml': documents.map((map) => JSON.stringify(map)).join('\n---\n') }),
];

test('a map wins over the changelog, by number or by commit', async () => {
  const repo = new Repo();
  const hash = repo.commit('Start');
  for (const pr of [1, 2, 3]) repo.pr(pr, `Change ${pr}`);
  const entries = [`Begun. (${hash})`, 'Reworded. (#1)', 'Removed. (#2)', 'Flagged. (#3)'];
  releaseWithChangelog(repo, 'v1.0.0', `## 1.0.0\n\n${entries.map((entry) => `- ${entry}\n`).join('')}`);
  const maps = writeMaps(
    { commit: hash.slice(0, 8), releasenote: { text: 'By commit.' } },
    { pr: 1, releasenote: { text: 'By number.' } },
    { pr: 2, releasenote: { text: 'NONE' } },
    { pr: 3, releasenote: { action_required: true, kinds: ['bug'] } },
    { commit: 'abcdef0', releasenote: { text: 'Unused.' } },
  );

  const { announce, change, reported } = await readTestNotes(repo, { maps });
  expect(announce('v1.0.0').notes).toMatchObject([
    { text: 'Flagged.', source: 'changelog', actionRequired: true, kinds: ['bug'] },
    { text: 'By commit.', source: 'map' },
    { text: 'By number.', source: 'map' },
  ]);
  expect(change('Start')).toMatchObject({ commit: hash, note: 'By commit.' });
  expect(reported.warnings).toEqual([expect.stringContaining('no source has exactly one commit abcdef0')]);
});

test('a withheld note returns through no changelog, introduction, fragment or advisory', async () => {
  const repo = new Repo();
  repo.commit('Start');
  const note = 'Anyone could read the zeppelin tokens through the dial.';
  const wording = 'Closed a zeppelin leak in the brass dial (CVE-2099-0001).';
  repo.pr(1, 'One', { body: `${wording}\n\n${formatNoteBlock(note)}` });
  repo.pr(2, 'Two', { files: { 'news/2.bugfix.md': 'The zeppelin valve was open to all.' } });
  repo.pr(3, 'Three', { files: { 'news/3.bugfix.md': note, 'news/3.feature.md': 'A hinge.' } });
  const section = `## 1.0.0\n\nHello. ${note}\n\n- ${wording} (#1)\n- The zeppelin valve was open to all.\n- Zeppelin gone. (#9)\n- Kept.\n`;
  releaseWithChangelog(repo, 'v1.0.0', section);
  releaseWithChangelog(repo, 'v1.0.1', `## 1.0.1\n\n- ${wording}\n- Write to ada@example.org.\n\n${section}`);
  const maps = writeMaps(...[1, 2, 9].map((pr) => ({ pr, releasenote: { do_not_publish: true } })));

  const { releases, changes, advisories, bodies, announce, change } = await readTestNotes(repo, { maps });
  expect(JSON.stringify([releases, changes, advisories, [...bodies]])).not.toMatch(/zeppelin|CVE-2099|ada@example/i);
  expect(announce('v1.0.0')).toMatchObject({ introduction: 'Hello. (withheld)', notes: [{ text: 'Kept.' }] });
  expect(change(3).note).toBe('A hinge.');
});

test('a note about nothing but ignored changes is left out', async () => {
  const repo = new Repo();
  repo.commit('Start');
  repo.pr(1, 'One', { author: 'robot' });
  releaseWithChangelog(repo, 'v1.0.0', '## 1.0.0\n\n- Bumped. (#1)\n- Kept.\n');
  expect((await readTestNotes(repo, { ignoreAuthors: ['robot'] })).getNoteRows('v1.0.0')).toEqual([['Kept.']]);
});

test("--github adds a published release's body where a tag has no section", async () => {
  const repo = new Repo();
  releaseWithChangelog(repo, 'v1.0.0', '## 1.0.0\n\n- From the changelog.\n');
  repo.pr(1, 'One');
  repo.tag('v1.1.0');
  repo.commit('Later');
  repo.tag('v1.2.0');
  const github = await MockGitHubServer.start();
  github.set(1, { title: 'One' });
  const body = "## What's Changed\r\n* A dial by @ada in https://github.com/example/widget/pull/1\r\n";
  const addRelease = (tagName: string, description: string | null, isDraft = false) =>
    github.releases.push({ tagName, description, isDraft });
  for (let patch = 0; patch < 100; patch++) addRelease(`v0.0.${patch}`, null);
  addRelease('v1.0.0', '* Overruled.');
  addRelease('v1.1.0', body);
  addRelease('v1.2.0', '* A draft.', true);
  for (const [name, value] of Object.entries({ ...github.environment, MERGEBOOK_CACHE: createTempDirectory() }))
    vi.stubEnv(name, value);

  const { announce, release } = await readTestNotes(repo, { github: true }).finally(() => vi.unstubAllEnvs());
  expect(announce('v1.0.0').notes).toMatchObject([{ text: 'From the changelog.' }]);
  expect(announce('v1.1.0').notes).toMatchObject([{ text: 'A dial', changes: ['1'], source: 'github' }]);
  expect(release('v1.2.0').section).toBeNull();
});
