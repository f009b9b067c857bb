import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createTempDirectory, writeFiles } from '../../../test/support/repo.ts';
import { createRecordingReporter } from '../../../test/support/reporter.ts';
import { readMaps } from './read-maps.ts';

async function read(files: Record<string, string | Uint8Array>) {
  const directory = writeFiles(createTempDirectory(), files);
  const reporter = createRecordingReporter();
  return { directory, records: await readMaps(directory, reporter), ...reporter.reported };
}

const SMALL = 'pr: 1\nreleasenote:\n  text: |-\n    Café\n    two\n';

test.each(['releasenote', 'release-note'])('reads every field under %s', async (key) => {
  const { directory, records } = await read({
    'a.yaml': `---
pr: 12
commit: 0a1b2c3
pr_body: The whole description.
${key}:
  text: The dial turns.
  author: "@ada"
  areas: [dial]
  kinds: [bug]
  sigs: [ui]
  feature: true
  action_required: false
  do_not_publish: false
  release_version: v1.2.0
  documentation:
    - { description: The plan, url: "https://example.org/plan", type: kep }
    - url: https://example.org/more
datafields:
  cve:
    id: cve-2020-0001
    title: The dial leaks
    description: It leaks when turned.
    vector: CVSS:3.1/AV:N
    score: 5.2
    rating: Medium
    issue: 11
    published: 2020-05-28
    linkedPRs: [12, 13]
`,
  });

  expect(records).toStrictEqual([
    {
      origin: 'map',
      location: `${join(directory, 'a.yaml')}:2`,
      pr: 12,
      commit: '0a1b2c3',
      login: 'ada',
      pullRequest: { body: 'The whole description.' },
      stated: {
        ...{ note: 'The dial turns.', areas: ['dial'], kinds: ['bug'], sigs: ['ui'] },
        ...{ feature: true, actionRequired: false, doNotPublish: false },
        documentation: [
          { description: 'The plan', url: 'https://example.org/plan', type: 'KEP' },
          { description: '', url: 'https://example.org/more', type: 'external' },
        ],
        cves: [
          {
            ...{ id: 'CVE-2020-0001', title: 'The dial leaks', description: 'It leaks when turned.' },
            ...{ vector: 'CVSS:3.1/AV:N', score: 5.2, rating: 'Medium', issue: '#11', linkedPRs: [12, 13] },
          },
        ],
      },
    },
  ]);
});

test('a field without a value overrides nothing, and an empty list does', async () => {
  const { records } = await read({ 'a.yaml': 'pr: 1\ncommit: ""\npr_body: ""\nreleasenote:\n  text:\n  sigs: []' });
  expect(records).toStrictEqual([{ origin: 'map', location: expect.any(String), pr: 1, stated: { sigs: [] } }]);
});

test('reads several documents and subdirectories, in the order of their paths', async () => {
  const { records } = await read({ 'b.yaml': 'pr: 3\n---\npr: 4\n---\n', 'a/z.yaml': 'pr: 2', 'a.yaml': 'pr: 1' });
  expect(records.map(({ pr }) => pr)).toEqual([1, 2, 3, 4]);
});

test.each([
  ['a.yml', SMALL],
  ['A.YAML', SMALL],
  ['quoted.yaml', SMALL.replace('1', '"#1"')],
  ['mark.yaml', `\uFEFF${SMALL}`],
  ['windows.yaml', SMALL.replaceAll('\n', '\r\n')],
  ['utf-16.yaml', Buffer.from(`\uFEFF${SMALL}`, 'utf16le')],
])('%s reads like a clean file', async (name, content) => {
  expect((await read({ [name]: content })).records).toMatchObject([{ pr: 1, stated: { note: 'Café\ntwo' } }]);
});

test('says what it leaves out', async () => {
  const { directory, records, skipped, warnings } = await read({
    'a.yaml': 'pr: 1\ndatafields:\n  cves: []',
    'README.md': '# Maps',
    'lint.yaml': 'rules: {}',
    '._a.yaml': '\0\u0005',
  });

  expect(records).toHaveLength(1);
  expect(skipped).toEqual({
    'files among the maps that are not YAML': [join(directory, 'README.md')],
    'data fields other than "cve"': [`cves in ${join(directory, 'a.yaml')}:1`],
  });
  expect(warnings).toEqual([expect.stringContaining('lint.yaml:1: left out')]);
  expect((await read({})).warnings).toEqual([expect.stringContaining('holds no maps')]);
});

test.each([
  ['pr: 1\nreleasenote:\n  text: "open', 'bad.yaml:3: this is not valid YAML'],
  ['pr: 1\nreleasenote:\n  sigs: ui', 'bad.yaml:3: "releasenote.sigs" must be a list'],
  ['pr: 1\nreleasenote:\n  do-not-publish: true', 'The nearest one is "do_not_publish"'],
  ['pr: 1\ndo_not_publish: true', 'bad.yaml:2: "do_not_publish" is not a known key'],
  [
    'pr: 1\ndatafields:\n  cve:\n    id: CVE-2020-1\n    score: high',
    'bad.yaml:5: "datafields.cve.score" must be a number',
  ],
  ['releasenote:\n  text: a', 'bad.yaml:1: "pr" is missing'],
  ['pr: next', 'bad.yaml:1: "pr" must be a number'],
  ['PR: 1', 'bad.yaml:1: "pr" is missing'],
  ['pr: 1\nreleasenote:\n  doNotPubish: true', 'The nearest one is "do_not_publish"'],
  ['pr: 1\nreleasenote:\n  publish: false', 'bad.yaml:3: "releasenote.publish" is not a known key'],
  ['pr: 1\nrelease_notes:\n  text: a', 'bad.yaml:2: "release_notes" is not a known key'],
  ['pr: 1\nnote:\n  do_not_publish: true', 'Put "do_not_publish" directly under "releasenote"'],
  ['pr: 1\ndatafields:\n  do_not_publish: true', 'Put "do_not_publish" directly under "releasenote"'],
  ['number: 1\ndo_not_publish: true', 'Put "do_not_publish" directly under "releasenote"'],
  ['pr: 1\nreleasenote:\n  text: |\n    a\n    do_not_publish: true', '"do_not_publish" is part of "text"'],
  ["pr: 1\nreleasenote:\n  text: 'open\n  do_not_publish: true\n  author: ada'", 'this is not valid YAML'],
  ['pr: 1\nreleasenote:\n  text: Fixed the crash from #123 in the proxy', 'bad.yaml:3: YAML ends the value of "text"'],
  ['pr: 1\nreleasenote:\n  text: Fixed issue # 123', 'Put the value in quotes'],
  ['pr: 1\nreleasenote:\n  text: #123 is fixed', 'Put the value in quotes'],
  ['pr: 1\nreleasenote:\n  text:\n    #123 is fixed', 'Put the value in quotes'],
  ['pr: 1\nreleasenote:\n  text: Fixed the crash from\n    #123 in the proxy', 'Put the value in quotes'],
  ['pr: 1\nreleasenote: { text: Fixed the dial, and the pump }', 'ends the value of "text" at ","'],
  [Buffer.from(SMALL, 'latin1'), 'bad.yaml has characters that are not UTF-8. Save it as UTF-8.'],
  ['- pr: 1', 'bad.yaml:1: the document must be a set of keys'],
])('%j stops the build', async (text, message) => {
  await expect(read({ 'a.yaml': SMALL, 'bad.yaml': text })).rejects.toThrow(message);
});

test('a directory that does not exist is named', async () => {
  const directory = join(createTempDirectory(), 'mpas');
  await expect(readMaps(directory, createRecordingReporter())).rejects.toThrow(`${directory} does not exist`);
});

test.each([
  ["text: 'It''s fixed\n  in the proxy'", "It's fixed in the proxy"],
  ['text: "Fixed \\"it\\"\nin the proxy"', 'Fixed "it" in the proxy'],
  ['text: "Fixed #123" #reviewed', 'Fixed #123'],
  ['text: Fixed C# and a#1 # reviewed', 'Fixed C# and a#1'],
  ['text: Fixed\n  #sigs: [ui]\n  feature: true #sure', 'Fixed'],
])('reads %j completely', async (yaml, note) => {
  expect((await read({ 'a.yaml': `pr: 1 #one\nreleasenote:\n  ${yaml}\n` })).records).toMatchObject([
    { stated: { note } },
  ]);
});

test('warns of each unknown key, and applies the other keys', async () => {
  const { records, warnings } = await read({ 'a.yaml': 'pr: 1\nkinds: [bug]\nreleasenote:\n  text: a\n  mood: b' });
  expect(records.map(({ stated }) => stated)).toEqual([{ note: 'a' }]);
  expect(warnings.toSorted()).toEqual([
    expect.stringContaining('a.yaml:2: "kinds" is not a known key, and is ignored'),
    expect.stringContaining('a.yaml:5: "releasenote.mood" is not a known key, and is ignored'),
  ]);
});

test('reads CVE keys in any letter case and under their older names', async () => {
  const cve = '{ ID: CVE-2020-1, trackingIssue: 3, pullrequests: [4], calclink: a }';
  const { records, warnings } = await read({ 'a.yaml': `pr: 1\ndatafields:\n  cve: ${cve}` });
  expect(records[0]?.stated?.cves).toEqual([{ id: 'CVE-2020-1', issue: '#3', linkedPRs: [4] }]);
  expect(warnings).toEqual([]);
});

test('follows symlinked directories once, and rejects a dangling symlink', async () => {
  const directory = writeFiles(createTempDirectory(), { 'maps/a.yaml': 'pr: 1', 'shared/b.yaml': 'pr: 2' });
  symlinkSync('../shared', join(directory, 'maps/linked'));
  symlinkSync('../maps', join(directory, 'shared/cycle'));
  const readAll = () => readMaps(join(directory, 'maps'), createRecordingReporter());
  expect((await readAll()).map(({ pr }) => pr)).toEqual([1, 2]);
  symlinkSync('../missing', join(directory, 'maps/dangling'));
  await expect(readAll()).rejects.toThrow('dangling does not exist');
});
