// All repositories and messages are invented.
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { runCli } from '../support/cli.ts';
import { createTempDirectory, formatNoteBlock, Repo, writeFiles } from '../support/repo.ts';

const LOCAL = { GITHUB_ACTIONS: undefined, GITHUB_EVENT_PATH: undefined };
const check = (cwd, ...args) => runCli(['check', ...args], { cwd, env: LOCAL });
const checkText = (input, cwd = createTempDirectory()) =>
  runCli(['check', '--message-file', '-'], { cwd, input, env: LOCAL });

function checkEvent(cwd, pullRequest) {
  const directory = writeFiles(createTempDirectory(), { 'event.json': JSON.stringify({ pull_request: pullRequest }) });
  return runCli(['check'], { cwd, env: { GITHUB_ACTIONS: 'true', GITHUB_EVENT_PATH: join(directory, 'event.json') } });
}

function createBranch(files = {}) {
  const repo = new Repo();
  const base = repo.commit('Start', { files: { 'package.json': '{"name":"widget"}', ...files } });
  repo.branch('topic');
  return { repo, base };
}

describe('a message', () => {
  it.each([
    [
      `Add fins\n\n/kind feature\n/sig node\n${formatNoteBlock('Added <fins>.')}`,
      /Feature\n\n- Added &lt;fins.*\[SIG Node\]/,
    ],
    [formatNoteBlock('Removed the TODO comments.'), /- Removed the TODO comments\./],
    ['fix!: drop INI', /Urgent Upgrade Notes\n\n- drop INI/],
    [`Tidy up\n\n${formatNoteBlock('NONE')}`, /says that it needs none/],
    ['chore: tidy up', /says that it needs none/],
    [`Automated cherry pick of #12\n\n${formatNoteBlock('')}`, /backport/],
  ])('passes: %j', async (message, expected) => {
    expect(await checkText(message)).toEqual({ status: 0, stdout: expect.stringMatching(expected), stderr: '' });
  });

  it.each([
    ['Add fins', /:1: There is no release note\.\n {2}Fix: Add a/],
    ['fix: TODO', /:1: The note is a placeholder/],
    [`Add fins\n\n<!--\n${formatNoteBlock('Example')}\n-->\n${formatNoteBlock('')}`, /:8: The release note is empty/],
    [`Add fins\r\n\r\n${formatNoteBlock('TODO')}`, /:4: The note is a placeholder: "TODO"/],
    [`feat: add fins\n\n${formatNoteBlock('TODO: ask Ada')}`, /:4: The note is a placeholder/],
    [`Add fins\n\n${formatNoteBlock('Enter your release note here')}`, /:4: The note still has the template's text/],
    [
      `Add fins\n\n/kind featur\n${formatNoteBlock('Added fins.')}`,
      /:3: Unknown kind "featur"\.\n {2}Fix: Write "feature"/,
    ],
    ['Add fins\n\n```release-note:bgu\nFixed fins.\n```', /:3: Unknown kind "bgu"/],
  ])('fails: %j', async (message, expected) => {
    expect(await checkText(message)).toEqual({ status: 1, stdout: '', stderr: expect.stringMatching(expected) });
  });

  it("fails with the text of the repository's own template", async () => {
    const template = formatNoteBlock('One sentence for operators.');
    const { repo } = createBranch({ '.github/PULL_REQUEST_TEMPLATE.md': template });
    expect((await checkText(template, repo.path)).stderr).toContain(":2: The note still has the template's text");
  });

  it('knows the SIGs and kinds of the configuration, OWNERS and the history', async () => {
    const { repo } = createBranch({ 'mergebook.yaml': 'sigs: { wings: {} }', OWNERS: 'labels: [sig/engine]' });
    repo.commit('Paint\n\n/sig paint\n/kind styling');
    const message = `Add fins\n\n/sig wings engine paint\n/kind styling\n/sig engin\n${formatNoteBlock('Added fins.')}`;
    const { status, stderr } = await checkText(message, repo.path);
    expect(status).toBe(1);
    expect(stderr).toMatch(/^standard input:5: Unknown SIG "engin"\.\n {2}Fix: Write "engine".*\n$/);
  });

  it('is read without the comments of git', async () => {
    const directory = writeFiles(createTempDirectory(), { COMMIT_EDITMSG: '# On branch main\nfeat: add fins\n' });
    expect((await check(directory, '--message-file', 'COMMIT_EDITMSG')).stdout).toContain('- add fins');
  });

  it('does not print a withheld note', async () => {
    const { repo } = createBranch({
      'mergebook.yaml': 'maps: [maps]',
      'maps/7.yaml': 'pr: 7\nreleasenote: { do_not_publish: true }',
    });
    const { stdout } = await checkText('feat: add the secret fins (#7)', repo.path);
    expect(stdout).toBe('No release note is needed: a map withholds its note.\n');
  });
});

describe('a branch', () => {
  it('passes with a note in any commit, and ignores what the base gained', async () => {
    const { repo } = createBranch();
    repo.commit('feat: add fins');
    repo.commit('Address the review');
    repo.checkout('main');
    repo.commit('fix: polish the nose');
    repo.checkout('topic');
    repo.merge('main');
    const { status, stdout } = await check(repo.path);
    expect([status, stdout.match(/^- \w+ \w+/gm)]).toEqual([0, ['- add fins']]);
  });

  it.each([
    ['.changeset/a.md', '---\nwidget: minor\n---\nAdds fins.', 0, /Feature\n\n- Adds fins\./],
    ['.changeset/a.md', '---\n---\n', 0, /needs none/],
    ['CHANGELOG.md', '## Unreleased\n\n### Fixed\n\n- Straightened the fins.', 0, /Bug\n\n- Straightened/],
    ['.changeset/a.md', '---\nwidget: huge\n---\nAdds fins.', 1, /^\.changeset\/a\.md:2: .*\n {2}Fix: Start the file/],
    ['.changeset/a.md', '---\nwidgit: minor\n---\nAdds fins.', 1, /a\.md:2: Unknown package "widgit"/],
    ['.changeset/a.md', '---\nwidget: minor\n---\n', 1, /a\.md:3: The fragment has no text/],
    ['.changeset/a.md', '---\nwidget: minor\n---\n\nTODO', 1, /a\.md:5: The note is a placeholder/],
    ['news/12.bugfx.md', 'Fixes fins.', 1, /Unknown fragment type "bugfx"\.\n {2}Fix: Write "bugfix"/],
  ])('checks %s with %j', async (path, text, expectedStatus, expected) => {
    const { repo } = createBranch();
    repo.commit('Work on fins', { files: { [path]: text } });
    const { status, stdout, stderr } = await check(repo.path, '--base', 'main');
    expect([status, stdout + stderr]).toEqual([expectedStatus, expect.stringMatching(expected)]);
  });

  it('refuses an unknown base, and a branch without commits', async () => {
    const { repo } = createBranch();
    expect(await check(repo.path, '--base=--all')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no branch, tag or commit --all'),
    });
    expect(await check(repo.path)).toMatchObject({ status: 1, stderr: expect.stringContaining('nothing to check') });
  });
});

describe('an Actions event', () => {
  it('annotates the line of a broken fragment', async () => {
    const { repo, base } = createBranch();
    const head = repo.commit('Work', { files: { '.changeset/a,b.md': 'Adds fins.' } });
    const { status, stdout } = await checkEvent(repo.path, {
      title: 'Fins',
      body: null,
      base: { sha: base },
      head: { sha: head },
    });
    expect(status).toBe(1);
    expect(stdout).toMatch(/^::error file=\.changeset\/a%2Cb\.md,line=1,title=Release note::.*%0A {2}Fix: .*\n$/);
  });

  it('takes the note from a label, and not from one of several commits that says it needs none', async () => {
    const { repo, base } = createBranch();
    repo.commit('Add fins');
    repo.commit('chore: format');
    const pullRequest = { number: 7, title: 'Add fins', base: { sha: base } };
    expect((await checkEvent(repo.path, pullRequest)).stdout).toMatch(/^::error title=Release note::.*no release note/);
    expect((await checkEvent(repo.path, { ...pullRequest, labels: [{ name: 'release-note-none' }] })).status).toBe(0);
  });

  it.each(['Fins.\n\n::warning::a\n\n```text\n ::notice::b ##[warning]c\n```', 'TODO: %0A::warning::a ##[warning]c'])(
    'prints no workflow command from %j',
    async (note) => {
      const body = `~~~~release-note\n${note}\n~~~~`;
      const { stdout, stderr } = await checkEvent(createTempDirectory(), { title: '::warning::t', body });
      expect(stdout).toContain('warning::a');
      expect(stdout + stderr).not.toMatch(/^\s*::(?!error title=Release note::)|##\[/m);
      expect(stdout).not.toContain('%0A::');
    },
  );
});
