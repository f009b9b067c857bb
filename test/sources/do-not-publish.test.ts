import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { readTestHistory, mergeBackport } from '../support/history.ts';
import { formatNoteBlock, Repo, createTempDirectory, writeFiles } from '../support/repo.ts';

/** Each wording has words that occur nowhere else. */
const NOTE = 'Quokka tokens leaked through the zeppelin valve (CVE-2020-7777). ACTION REQUIRED: rotate the marzipan.';
const REWORDED = 'Closed the xylophone hole.';
const SECRETS = /quokka|zeppelin|marzipan|xylophon|2020.?7777/i;
const OTHER = 'The narwhal dial turns both ways.';
const UNRELATED = 'The narwhal dial turns left.';

const writeMaps = (yaml: string) => writeFiles(createTempDirectory(), { 'maps.yaml': yaml });
const withhold = (pr: number) => `pr: ${pr}\nreleasenote:\n  do_not_publish: true\n`;

function quotedEverywhere() {
  const repo = new Repo();
  const title = 'Quokka tokens leaked through the zeppelin valve (CVE-2020-7777)';
  repo.commit('Start');
  repo.tag('v1.0.0');
  repo.pr(1, title, {
    body: `Background.\n\n> ${NOTE.replace('the ', 'the\n> ')}\n\n${REWORDED}\n\n${formatNoteBlock(NOTE)}`,
  });
  repo.pr(2, 'Free the dial', { body: formatNoteBlock(OTHER) });
  repo.tag('v1.1.0');
  repo.pr(6, `Revert "${title}"`, { body: 'Reverts example/widget#1', branch: 'revert-1-topic-1' });
  repo.branch('release-1.0', 'v1.0.0');
  repo.pr(3, 'Automated cherry pick of #1: Quokka tokens leaked through the zepp…', {
    branch: 'automated-cherry-pick-of-#1-upstream-release-1.0',
    body: `Cherry pick of #1 on release-1.0.\n\n#1: ${title}\n\n${formatNoteBlock(NOTE)}`,
  });
  mergeBackport(repo, 4, [1, 2], formatNoteBlock(`${NOTE}\n${OTHER}`));
  mergeBackport(repo, 5, [3], NOTE);
  repo.tag('v1.0.1');
  repo.checkout('main');
  return { repo, maps: writeMaps(`${withhold(1)}  text: ${REWORDED}\n`) };
}

/** Every file in a directory as text. Pagefind's files are compressed. */
function readContents(directory: string) {
  const files = readdirSync(directory, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map(({ parentPath, name }) => {
    const bytes = readFileSync(join(parentPath, name));
    const isGzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
    return { file: join(parentPath, name), text: (isGzip ? gunzipSync(bytes) : bytes).toString() };
  });
}
const filesWith = (pattern: RegExp, directory: string) =>
  readContents(directory).flatMap(({ file, text }) => (pattern.test(text) ? file : []));

test.each(['json', 'markdown', 'notes-json', 'mdx'])('a withheld note is in no %s export', async (format) => {
  const { repo, maps } = quotedEverywhere();
  const directory = createTempDirectory();
  const args = ['export', repo.path, '--maps', maps, '--format', format, '--out', join(directory, 'out')];
  const { status, stderr } = await runCli(args);

  expect(status, stderr).toBe(0);
  expect(filesWith(SECRETS, directory)).toEqual([]);
  expect(filesWith(/narwhal/, directory)).not.toEqual([]);
});

test('a withheld note is in no page, feed or search index', { timeout: 120_000 }, async () => {
  const { repo, maps } = quotedEverywhere();
  const site = join(createTempDirectory(), 'site');
  const { status, stderr } = await runCli(['build', '--maps', maps, '--out', site, '--site', 'https://example.org/'], {
    cwd: repo.path,
  });

  expect(status, stderr).toBe(0);
  expect(filesWith(SECRETS, site)).toEqual([]);
  const published = filesWith(/narwhal/, site).join('\n');
  for (const kind of ['.html', '.xml', '.json', '.pf_index']) expect(published).toContain(kind);
});

test('the rest of the change and of those that quote it stays', async () => {
  const { repo, maps } = quotedEverywhere();
  const { change, bodies: prose } = await readTestHistory(repo, { maps: [maps] });

  expect(change(1)).toMatchObject({
    ...{ title: 'Pull request #1', note: null, noteStatus: 'none', doNotPublish: true, noteFrom: [] },
    ...{ actionRequired: false, security: false, backports: ['3', '4', '5'], revertedBy: ['6'] },
  });
  expect(prose.get('1')?.description).toMatch(/^Background\.\s+> \(withheld\)/);
  expect(change(3)).toMatchObject({ note: null, noteFrom: [], actionRequired: false });
  expect(change(4).note).toBe(OTHER);
  expect(change(6).title).toBe('Revert (withheld)');
});

function pickedOnce(original: string, backport: string) {
  const repo = new Repo();
  repo.commit('Start');
  repo.tag('v1.0.0');
  repo.pr(1, 'Free the dial', { body: formatNoteBlock(original) });
  repo.pr(3, 'Unrelated', { body: formatNoteBlock(UNRELATED) });
  repo.branch('release-1.0', 'v1.0.0');
  mergeBackport(repo, 2, [1], formatNoteBlock(backport));
  return repo;
}

test.each([
  ['a backport keeps a note of its own', OTHER, 'Only 1.0 needs a restart.', withhold(1), [[], ['2']]],
  ['withholding a backport withholds the same note of its original', OTHER, OTHER, withhold(2), [[], []]],
  ["withholding a backport that shows its original's note withholds that", OTHER, '', withhold(2), [[], []]],
  ['an original keeps a different note', OTHER, 'Only 1.0 needs a restart.', withhold(2), [['1'], []]],
  ["withholding a change that shows its backport's note withholds that", '', OTHER, withhold(1), [[], []]],
  [
    "NONE in a map keeps a backport from showing its original's note",
    OTHER,
    '',
    'pr: 2\nreleasenote: { text: NONE }',
    [['1'], []],
  ],
])('%s', async (_, original, backport, yaml, noteFrom) => {
  const { change } = await readTestHistory(pickedOnce(original, backport), { maps: [writeMaps(yaml)] });

  expect([change(1).noteFrom, change(2).noteFrom]).toEqual(noteFrom);
  expect(change(3).note).toBe(UNRELATED);
});

const CARRIERS: Record<string, (repo: Repo) => void> = {
  'a second squash with the number': (repo) => {
    repo.commit(`Close the valve (#9)\n\n${formatNoteBlock(NOTE)}`);
    repo.commit(`Close it again (#9)\n\n${formatNoteBlock(REWORDED)}`);
  },
  'an original and its other backport': (repo) => {
    repo.pr(1, 'Quokka tokens leaked through the zeppelin valve (CVE-2020-7777)', { body: formatNoteBlock(NOTE) });
    repo.branch('release-1.0', 'v1.0.0');
    mergeBackport(repo, 9, [1], formatNoteBlock(NOTE));
    repo.branch('release-0.9', 'v1.0.0');
    mergeBackport(repo, 10, [1], 'Action required: rotate the marzipan.');
  },
  'a backport whose original is in no source': (repo) => {
    repo.branch('release-1.0', 'v1.0.0');
    mergeBackport(repo, 10, [9], formatNoteBlock(NOTE));
  },
  'an unlinked change': (repo) => {
    repo.pr(9, 'Close the valve', { body: formatNoteBlock(NOTE) });
    repo.pr(10, 'Close it again', { body: formatNoteBlock(NOTE) });
    repo.commit(`Draft the announcement\n\n* ${NOTE.toUpperCase()}`);
  },
};

test.each(Object.entries(CARRIERS))('a withheld note does not remain in %s', async (_, addChanges) => {
  const repo = new Repo();
  repo.commit('Start');
  repo.pr(2, 'Free the dial', { body: formatNoteBlock(OTHER) });
  repo.tag('v1.0.0');
  addChanges(repo);
  repo.checkout('main');
  const serializeHistory = async (maps: string[]) => {
    const { changes, bodies: prose } = await readTestHistory(repo, { maps });
    return JSON.stringify([changes, [...prose]]);
  };

  expect(await serializeHistory([])).toMatch(SECRETS);
  const published = await serializeHistory([writeMaps(withhold(9))]);
  expect(published).not.toMatch(SECRETS);
  expect(published).toContain(OTHER);
});

test('do_not_publish in release-notes JSON leaves an unlinked change with the same note alone', async () => {
  const notes = { 1: { text: OTHER, do_not_publish: true }, 2: { text: OTHER } };
  const directory = writeFiles(createTempDirectory(), { '1.0.0.json': JSON.stringify(notes) });
  const { change } = await readTestHistory({ path: join(directory, '1.0.0.json') });
  expect([change(1).note, change(2).note]).toEqual([null, OTHER]);
});
