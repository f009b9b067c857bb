import { expect, test } from 'vitest';
import { mergeBackport } from '../support/history.ts';
import { readTestNotes, releaseWithChangelog } from '../support/notes.ts';
import { createTempDirectory, Repo, writeFiles } from '../support/repo.ts';

test("has the first fix on each line and later ones apart, and the project's own come first", async () => {
  const repo = new Repo();
  repo.commit('Start');
  repo.tag('v1.0.0');
  repo.pr(1, 'Fix CVE-2099-0001');
  const section = '### CVE-2099-0001: The dial leaks\n\nAnyone can read it.\n\nSeverity: high\n';
  releaseWithChangelog(repo, 'v1.1.0', `## 1.1.0\n\n${section}`);
  repo.pr(2, 'Fix CVE-2099-0001 for left turns');
  repo.pr(3, 'Bump left-pad to v2.0.1 to fix CVE-2099-0002');
  repo.tag('v1.2.0');
  repo.branch('release-1.0', 'v1.0.0');
  mergeBackport(repo, 4, [1]);
  repo.tag('v1.0.1');
  repo.checkout('main');

  const { advisories, getNoteRows } = await readTestNotes(repo);
  expect(advisories).toMatchObject([
    {
      ...{ id: 'CVE-2099-0001', title: 'The dial leaks', description: 'Anyone can read it.', rating: 'High' },
      ...{ origin: 'project', changes: ['1', '2'], fixedIn: ['v1.0.1', 'v1.1.0'], laterFixes: ['v1.2.0'] },
    },
    { id: 'CVE-2099-0002', origin: 'dependency', fixedIn: ['v1.2.0'] },
  ]);
  expect(getNoteRows('v1.1.0').map((row) => row.slice(1))).toEqual([[1]]);
});

test('a CVE that links to its GHSA is one advisory, and a fix of the CI workflows is no security fix', async () => {
  const repo = new Repo();
  repo.commit('Start');
  repo.pr(1, 'ci: address workflow vulnerabilities');
  const link = '[the bypass (CVE-2099-0001)](https://forge.example/advisories/GHSA-aaaa-bbbb-cccc)';
  releaseWithChangelog(repo, 'v1.0.0', `## 1.0.0\n\n- Fix ${link}.\n- Fix CVE-2099-0002 and GHSA-dddd-eeee-ffff.\n`);

  const { advisories, change } = await readTestNotes(repo);
  expect(Object.fromEntries(advisories.map(({ id, aliases }) => [id, aliases]))).toEqual({
    'CVE-2099-0001': ['GHSA-aaaa-bbbb-cccc'],
    'CVE-2099-0002': [],
    'GHSA-dddd-eeee-ffff': [],
  });
  expect(change(1).security).toBe(false);
});

test("an advisory about a vendored library is a dependency's, unless the project has a module of that name", async () => {
  const repo = new Repo();
  repo.commit('Start');
  repo.commit('Import', { files: { 'deps/zipper/a.c': '', 'deps/dial/a.c': '', 'lib/dial.js': '' } });
  releaseWithChangelog(
    repo,
    'v1.0.0',
    '## 1.0.0\n\n- Zipper: A leak (CVE-2099-0001)\n- dial: A crash (CVE-2099-0002)\n- CVE-2099-0000: Zipper - A hang',
  );
  expect((await readTestNotes(repo)).advisories).toMatchObject([
    { id: 'CVE-2099-0002', origin: 'project' },
    { id: 'CVE-2099-0001', origin: 'dependency' },
    { id: 'CVE-2099-0000', origin: 'dependency' },
  ]);
});

const writeAdvisories = (...records: object[]) => [
  writeFiles(
    createTempDirectory(),
    Object.fromEntries(records.map((record, index) => [`2099/${index}.json`, JSON.stringify(record)])),
  ),
];

test('an OSV record gives an advisory, and marks its fix', async () => {
  const repo = new Repo();
  repo.commit('Start');
  repo.tag('v1.0.0');
  const hash = repo.pr(1, 'Check the path');
  repo.tag('v1.0.1');
  const ranges = [{ type: 'ECOSYSTEM', events: [{ introduced: '0' }, { fixed: '1.0.1' }] }];
  const record = {
    ...{ id: 'GHSA-aaaa-bbbb-cccc', aliases: ['CVE-2099-0001'], summary: 'Path traversal', details: 'Details.' },
    affected: [{ package: { name: 'widget' }, ranges }],
    references: [{ type: 'WEB', url: `https://github.com/example/widget/commit/${hash}` }],
    database_specific: { severity: 'MODERATE' },
  };
  const foreign = { id: 'OSV-2099-2', affected: [{ package: { name: 'gadget' }, ranges }] };
  const withdrawn = { id: 'OSV-2099-3', withdrawn: '2099-01-01T00:00:00Z' };

  const { advisories, change, reported } = await readTestNotes(repo, {
    advisories: writeAdvisories(record, foreign, withdrawn),
  });
  expect(advisories).toMatchObject([
    { id: 'CVE-2099-0001', aliases: [record.id], rating: 'Moderate', changes: ['1'], fixedIn: ['v1.0.1'] },
  ]);
  expect(change(1)).toMatchObject({ security: true, cves: [{ id: 'CVE-2099-0001' }] });
  expect(reported.skipped).toMatchObject({
    'advisories about other packages': [foreign.id],
    'advisories that are withdrawn': [withdrawn.id],
  });
  await expect(readTestNotes(repo, { advisories: writeAdvisories({}) })).rejects.toThrow('0.json: "id" is missing');
});
