import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createTempDirectory, writeFiles } from '../../test/support/repo.ts';
import { createRecordingReporter } from '../../test/support/reporter.ts';
import { readNotesJson } from './notes-json.ts';

async function read(files: Record<string, string | Uint8Array>, name = '') {
  const directory = writeFiles(createTempDirectory(), files);
  const reporter = createRecordingReporter();
  return { directory, records: await readNotesJson(join(directory, name), reporter), ...reporter.reported };
}

const fileWith = (fields: object = {}) => JSON.stringify({ 12: { text: 'Café', ...fields } }, null, 2);

test('reads every field, and passes over those that only repeat others', async () => {
  const documentation = [{ description: '[KEP]', url: 'https://example.org/plan', type: 'KEP' }];
  const lists = { areas: ['dial'], kinds: ['feature'], sigs: ['ui', 'core'], documentation };
  const { directory, records } = await read({
    'notes.json': fileWith({
      ...{ commit: '0a1b2c3', markdown: 'Café (#12)', author: 'ada', author_url: 'https://github.com/ada' },
      ...{ pr_url: 'https://github.com/example/widget/pull/12', pr_number: 12, pr_body: 'Why.', ...lists },
      ...{ feature: true, action_required: true, do_not_publish: true, duplicate: true, release_version: '1.2.0' },
    }),
  });

  expect(records).toStrictEqual([
    {
      ...{ origin: 'notes-json', location: join(directory, 'notes.json'), pr: 12, commit: '0a1b2c3', login: 'ada' },
      ...{ release: 'v1.2.0', forgeUrl: 'https://github.com/example/widget', pullRequest: { body: 'Why.' } },
      stated: { note: 'Café', ...lists, feature: true, actionRequired: true, doNotPublish: true },
    },
  ]);
});

test('null and empty fields are unknown', async () => {
  const { records } = await read({ 'a.json': fileWith({ sigs: null, commit: '', author: '', pr_url: '' }) });
  expect(records).toStrictEqual([
    { origin: 'notes-json', location: expect.any(String), pr: 12, stated: { note: 'Café' } },
  ]);
});

test.each([
  ['release-notes-1.27.0.json', undefined, 'v1.27.0'],
  ['release-notes-1.27.0-rc.10.json', '', 'v1.27.0-rc.10'],
  ['v2.0.0-beta3.json', undefined, 'v2.0.0-beta3'],
  ['k8s-1.27.json', undefined, 'v1.27'],
  ['1.27.0-draft (1).json', undefined, 'v1.27.0'],
  ['release-notes-1.27.0.json', 'v1.26.3', 'v1.26.3'],
  ['notes.json', 'cli@3.1.0', 'cli@3.1.0'],
  ['notes.json', undefined, undefined],
])('%s with the release_version %j is in %s', async (name, version, release) => {
  expect((await read({ [name]: fileWith({ release_version: version }) }, name)).records[0]?.release).toBe(release);
});

test.each([
  ['https://me:secret@git.example.org/a/b/pull/12', 'https://git.example.org/a/b'],
  ['https://gitlab.com/a/b/c/-/merge_requests/12', 'https://gitlab.com/a/b/c'],
  ['javascript:alert(1)//pull/12', undefined],
])('the repository behind %s is %s', async (url, home) => {
  expect((await read({ 'a.json': fileWith({ pr_url: url }) })).records[0]?.forgeUrl).toBe(home);
});

test.each([
  ['mark.json', `\uFEFF${fileWith()}`],
  ['WINDOWS.JSON', fileWith().replaceAll('\n', '\r\n')],
  ['deep/utf-16.json', Buffer.from(`\uFEFF${fileWith()}`, 'utf16le')],
])('%s reads like a clean file', async (name, content) => {
  expect((await read({ [name]: content })).records).toMatchObject([{ pr: 12, stated: { note: 'Café' } }]);
});

test('stray files are named and left out, and a release without notes is no mistake', async () => {
  const stray = { 'README.md': '# Notes', 'index.json': '["a.json"]', 'package.json': '{"name":"notes"}' };
  const { directory, records, skipped } = await read({
    'a.json': fileWith(),
    'b.json': '{}',
    '._a.json': '\0',
    ...stray,
  });

  expect(records).toHaveLength(1);
  expect(skipped).toEqual({
    'files that are not release-notes JSON': Object.keys(stray).map((name) => join(directory, name)),
  });
});

test.each([
  ['{\n"12": {"text": "a",}}', /a\.json is not valid JSON.*line 2/],
  [fileWith({ sigs: 'ui' }), /a\.json: ".*12.*sigs" must be a list/],
  [fileWith({ text: undefined }), /a\.json: ".*12.*text" is missing/],
  ['{"12": {"text": "a"}, "next": {"text": "b"}}', /a\.json: "next" is not a pull request number/],
  ['{"name": "notes"}', /a\.json holds no release-notes JSON/],
])('%j is refused', async (content, message) => {
  await expect(read({ 'a.json': content }, 'a.json')).rejects.toThrow(message);
});
