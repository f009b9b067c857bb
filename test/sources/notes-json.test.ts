import { join } from 'node:path';
import { expect, test } from 'vitest';
import { historyToNotesJson } from '../../src/exporters/notes-json.ts';
import { runCli } from '../support/cli.ts';
import { readTestHistory, mergeBackport, mergeRevert } from '../support/history.ts';
import { formatNoteBlock, Repo, createTempDirectory, writeFiles } from '../support/repo.ts';
import { createRecordingReporter } from '../support/reporter.ts';

const KEP = { description: '[KEP]', url: 'https://example.org/keps/1', type: 'KEP' };

const toNotesJson = (entries: Record<number, object>) =>
  JSON.stringify(
    Object.fromEntries(
      Object.entries(entries).map(([pr, entry]) => [
        pr,
        { pr_url: `https://github.com/example/gadget/pull/${pr}`, ...entry },
      ]),
    ),
  );

const writeNotesDirectory = () =>
  writeFiles(createTempDirectory(), {
    'release-notes-1.0.0.json': toNotesJson({
      1: { text: 'Holds <T> and `{x}`.\n\n- a list', author: 'ada', commit: 'abc1234', areas: ['dial'] },
    }),
    'release-notes-1.1.0-rc.1.json': toNotesJson({
      2: { text: 'Early wording.' },
      3: { text: 'Hidden.', do_not_publish: true },
    }),
    'release-notes-1.1.0.json': toNotesJson({
      2: {
        text: 'Final wording.',
        sigs: ['ui', 'core'],
        kinds: ['feature'],
        documentation: [KEP],
        action_required: true,
      },
      3: { text: 'Hidden.' },
      4: { text: 'ACTION REQUIRED: none after all.', action_required: false },
    }),
  });

test('JSON alone gives the project, its releases and one change for each pull request', async () => {
  const { project, releases, change, reported } = await readTestHistory({ path: writeNotesDirectory() });

  expect(project).toMatchObject({
    name: 'gadget',
    forge: { type: 'github', url: 'https://github.com/example/gadget' },
  });
  expect(releases.map(({ tag, changes }) => [tag, ...changes])).toEqual([
    ['v1.0.0', '1'],
    ['v1.1.0-rc.1', '2', '3'],
    ['v1.1.0', '2', '3', '4'],
  ]);
  expect(change(2)).toMatchObject({
    note: 'Final wording.',
    documentation: [KEP],
    actionRequired: true,
    sigSource: 'stated',
  });
  expect(JSON.stringify(change(3))).not.toContain('Hidden');
  expect(reported.warnings).toEqual([]);
});

test('notes that name no release are kept, with a warning', async () => {
  const { change, reported } = await readTestHistory({
    path: writeFiles(createTempDirectory(), { 'notes.json': toNotesJson({ 1: { text: 'A dial.' } }) }),
  });

  expect(change(1)).toMatchObject({ note: 'A dial.', placed: false });
  expect(reported.warnings).toEqual([expect.stringContaining('notes.json has notes that name no release')]);
});

test('with a repository, git decides the changes and releases, and maps edit only what is there', async () => {
  const repo = new Repo();
  repo.commit('Start');
  repo.pr(2, 'Add a dial');
  repo.tag('v3.0.0');
  const maps = ['First', 'Second'].map((text) =>
    writeFiles(createTempDirectory(), { 'a.yml': `pr: 2\nreleasenote:\n  text: ${text}` }),
  );
  writeFiles(maps[0]!, { 'b.yaml': '# Not merged yet\npr: 4' });
  const { project, releases, changeNames, change, reported } = await readTestHistory(repo, {
    sources: [writeNotesDirectory(), repo.path],
    maps,
  });

  expect([project.name, releases.map(({ tag }) => tag), changeNames]).toEqual(['widget', ['v3.0.0'], ['Start', 2]]);
  expect(change(2)).toMatchObject({ title: 'Add a dial', note: 'Second', kinds: ['feature'], actionRequired: true });
  expect(reported.skipped['listed pull requests that the repository does not have']).toEqual(['#1', '#3', '#4']);
  expect(reported.warnings).toEqual([
    `${join(maps[0]!, 'b.yaml')}:2: no source has pull request #4, so this map is not used.`,
  ]);
});

test('JSON that is written and read back gives the same changes', async () => {
  const [source, out] = [writeNotesDirectory(), join(createTempDirectory(), 'notes.json')];
  const { status, stderr } = await runCli(['export', source, '--format', 'notes-json', '--out', out]);
  expect(status, stderr).toBe(0);

  const changesIn = async (path: string) =>
    (await readTestHistory({ path })).changes.map(({ reachableFrom, presentIn, ...change }) => change);
  expect(await changesIn(out)).toEqual(await changesIn(source));
});

async function exporter() {
  const repo = new Repo();
  repo.commit(`Start\n\n${formatNoteBlock('Has no number.')}`);
  repo.tag('v1.0.0');
  repo.pr(1, 'Change 1', {
    body: `${formatNoteBlock('ACTION REQUIRED: turn it.')}\n/sig ui\n/sig core\n/kind feature`,
    author: 'ada',
  });
  repo.tag('v1.1.0-rc.1');
  repo.pr(2, 'Fix a crash', { body: formatNoteBlock('Fixed a crash.') });
  repo.pr(3, 'Change 3', { body: formatNoteBlock('Never shipped.') });
  mergeRevert(repo, 4, 3);
  repo.pr(5, 'Change 5', { body: formatNoteBlock('NONE') });
  repo.tag('v1.1.0');
  repo.branch('release-1.0', 'v1.0.0');
  mergeBackport(repo, 6, [2]);
  repo.tag('v1.0.1');
  const history = await readTestHistory(repo, { infer: true });
  const reporter = createRecordingReporter();
  return {
    history,
    reported: reporter.reported,
    write: (range = {}) => JSON.parse(historyToNotesJson(history, range, reporter)),
  };
}

test("an entry has the fields of Kubernetes' format", async () => {
  const { history, write, reported } = await exporter();
  const [pull, ada] = ['https://github.com/example/widget/pull/1', 'https://github.com/ada'];

  expect(write()[1]).toEqual({
    ...{ commit: history.change(1).commit, text: 'ACTION REQUIRED: turn it.', author: 'ada', author_url: ada },
    markdown: `ACTION REQUIRED: turn it. ([#1](${pull}), [@ada](${ada})) [SIG Core and UI]`,
    ...{ pr_url: pull, pr_number: 1, kinds: ['feature'], sigs: history.change(1).sigs, release_version: '1.1.0' },
    ...{ feature: true, duplicate: true, action_required: true },
  });
  expect(history.change(2).kindSource).toBe('inferred');
  expect(write()[2]).not.toHaveProperty('kinds');
  expect(Object.keys(reported.skipped)).toEqual([expect.stringContaining('without a pull request number')]);
});

test('a range holds what the release or the upgrade announces', async () => {
  const { write } = await exporter();

  expect(Object.keys(write())).toEqual(['1', '2', '3', '6']);
  expect(Object.keys(write({ to: 'v1.1.0' }))).toEqual(['1', '2']);
  expect(write({ to: 'v1.1.0-rc.1' })).toMatchObject({ 1: { release_version: '1.1.0-rc.1' } });
  expect(write({ to: 'v1.0.1' })).toMatchObject({ 6: { text: 'Fixed a crash.', release_version: '1.0.1' } });
  expect(Object.keys(write({ from: 'v1.0.1', to: 'v1.1.0' }))).toEqual(['1']);
});
