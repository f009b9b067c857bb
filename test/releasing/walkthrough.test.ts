// Runs the commands of docs/releasing.md as they are written. All repositories are invented.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { CLI, runProcess } from '../support/cli.ts';
import { mergeBackport } from '../support/history.ts';
import { createTempDirectory, formatNoteBlock, Repo } from '../support/repo.ts';

const GUIDE = readFileSync(new URL('../../docs/releasing.md', import.meta.url), 'utf8');
const TIMEOUT_MS = 300_000;
const ENVIRONMENT = {
  GITHUB_ACTIONS: undefined,
  GITHUB_EVENT_PATH: undefined,
  GIT_CONFIG_GLOBAL: '/dev/null',
  ...Object.fromEntries(
    ['AUTHOR', 'COMMITTER'].flatMap((role) => [
      [`GIT_${role}_NAME`, 'Test Maintainer'],
      [`GIT_${role}_EMAIL`, 'maintainer@example.org'],
      [`GIT_${role}_DATE`, '2020-02-01T00:00:00Z'],
    ]),
  ),
};

function runSteps(repo, ...headings) {
  const getCommands = (heading) => /```sh\n(.*?)```/s.exec(GUIDE.split(`# ${heading}\n`)[1])[1];
  const script = ['mergebook() { "$NODE" "$CLI" "$@"; }', ...headings.map(getCommands)].join('\n');
  return runProcess('sh', ['-ec', script], { cwd: repo.path, env: { ...ENVIRONMENT, NODE: process.execPath, CLI } });
}

/** Pushes everything to a local remote, from which the pages still link to the forge. */
function pushAll(repo) {
  const remote = createTempDirectory();
  repo.git('init', '--quiet', '--bare', remote);
  repo.git('remote', 'set-url', '--push', 'origin', remote);
  repo.git('push', '--quiet', 'origin', 'refs/heads/*', 'refs/tags/*');
}

async function release(repo, tag, steps = ['Draft the release', 'Update the changelog']) {
  const { status, stdout, stderr } = await runSteps(repo, ...steps, 'Tag and push', 'Publish');
  expect(status, stderr).toBe(0);
  const readFile = (path) => readFileSync(join(repo.path, path), 'utf8');
  const [page, markdown, json] = ['index.html', 'notes.md', 'notes.json'].map((name) =>
    readFile(`dist/releases/${tag}/${name}`),
  );
  for (const name of ['notes.md', 'notes.json']) expect(page).toContain(`href="/releases/${tag}/${name}"`);
  const data = JSON.parse(json);
  expect(data.tag).toBe(tag);
  for (const { text } of data.notes)
    for (const output of [stdout, page, markdown, readFile('release-notes.md')]) expect(output).toContain(text);
  return {
    page,
    markdown,
    data,
    readFile,
    notes: data.notes.map(({ text, changes, source }) => [text, ...changes, source]),
  };
}

it('releases a project with conventional commits', { timeout: TIMEOUT_MS }, async () => {
  const repo = new Repo();
  const files = {
    'CHANGELOG.md': '# Changelog\n\n## 1.0.0\n\n- First flight\n',
    'mergebook.yaml': 'maps: [maps]',
    'maps/3.yaml': 'pr: 3\nreleasenote: { do_not_publish: true }',
    'content/releases/v1.1.0.mdx':
      '---\nknownIssues: [{ title: It wobbles }]\n---\n\nIt flies.\n\n- Higher than ever\n',
  };
  repo.commit('chore: start', { files });
  repo.tag('v1.0.0');
  repo.commit('fix: align the nose (#1)');
  repo.commit('feat: add the secret engine (#3)');
  pushAll(repo);
  repo.branch('topic');
  repo.commit('Add fins');
  expect((await runSteps(repo, 'Check a pull request')).status).toBe(1);
  repo.git('commit', '--amend', '--allow-empty', '-m', 'feat: add fins');
  expect((await runSteps(repo, 'Check a pull request')).stdout).toContain('### Feature\n\n- add fins');
  repo.checkout('main');
  repo.commit('feat: add fins (#2)');

  const { notes, page, markdown, data, readFile } = await release(repo, 'v1.1.0');
  expect(notes).toEqual([
    ['add fins', '2', 'changelog'],
    ['align the nose', '1', 'changelog'],
  ]);
  expect(data).toMatchObject({
    introduction: '',
    highlights: 'It flies.\n\n- Higher than ever',
    knownIssues: [{ title: 'It wobbles' }],
  });
  expect(readFile('CHANGELOG.md')).toMatch(/^# Changelog\n\n## v1\.1\.0\n.*\n\n## 1\.0\.0\n\n- First flight\n$/s);
  for (const output of [page, markdown, readFile('CHANGELOG.md'), readFile('release-notes.md')]) {
    expect(output.match(/Higher than ever|It wobbles|secret engine/g)).toEqual(['Higher than ever', 'It wobbles']);
  }
});

it('releases a package of a Changesets monorepo', { timeout: TIMEOUT_MS }, async () => {
  const repo = new Repo();
  const createFiles = (name, bump, note) => ({
    [`.changeset/${name}.md`]: `---\n"@acme/${name}": ${bump}\n---\n\n${note}\n`,
    [`packages/${name}/index.js`]: note,
  });
  const files = {
    'package.json': '{"private":true}',
    'packages/cli/package.json': '{"name":"@acme/cli"}',
    'packages/cli/CHANGELOG.md': '# @acme/cli\n\n## 0.3.0\n\n### Minor Changes\n\n- First flight\n',
    'packages/widget/package.json': '{"name":"@acme/widget"}',
  };
  repo.commit('Start', { files });
  for (const tag of ['@acme/cli@0.3.0', '@acme/widget@1.0.0']) repo.tag(tag);
  repo.commit('Nose (#1)', { files: createFiles('widget', 'major', 'Removes the nose.') });
  pushAll(repo);
  repo.branch('topic');
  repo.commit('Flags', { files: createFiles('cli', 'minor', 'Adds a flag for fins.') });
  expect((await runSteps(repo, 'Check a pull request')).stdout).toContain('- Adds a flag for fins.');
  repo.checkout('main');
  repo.merge('topic', 'Merge pull request #2 from ada/topic\n\nFlags');

  const { notes, readFile } = await release(repo, '@acme/cli@0.4.0', ['A package of a monorepo']);
  expect(notes).toEqual([['Adds a flag for fins.', '2', 'changelog']]);
  expect(readFile('packages/cli/CHANGELOG.md')).toMatch(/^# @acme\/cli\n\n## @acme\/cli@0\.4\.0\n/);
});

it('releases a patch of a project with note blocks and release branches', { timeout: TIMEOUT_MS }, async () => {
  const repo = new Repo();
  repo.commit('Start');
  repo.tag('v1.4.0');
  repo.git('branch', 'release-1.4');
  repo.pr(1, 'Fins', { body: `/kind feature\n${formatNoteBlock('Added fins.')}` });
  repo.tag('v1.5.0');
  repo.pr(2, 'Nose', { body: `/kind bug\n/sig paint\n${formatNoteBlock('Fixed the nose.')}` });
  pushAll(repo);
  repo.branch('topic', 'release-1.4');
  repo.commit('Automated cherry pick of #2');
  expect((await runSteps(repo, 'A patch on a release branch')).stdout).toContain('it is a backport');
  repo.checkout('release-1.4');
  mergeBackport(repo, 3, [2]);

  const { notes, data } = await release(repo, 'v1.4.1');
  expect(notes).toEqual([['Fixed the nose.', '3', 'changelog']]);
  expect(data.notes[0]).toMatchObject({ kind: 'bug', sigs: ['paint'] });
});
