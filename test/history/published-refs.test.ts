import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { runCli } from '../support/cli.ts';
import { readTestHistory } from '../support/history.ts';
import { Repo, createTempDirectory, writeFiles } from '../support/repo.ts';

afterEach(() => vi.unstubAllEnvs());

const markPushed = (repo: Repo, branch: string, remote = 'origin') =>
  repo.git('update-ref', `refs/remotes/${remote}/${branch}`, 'HEAD');
const readTitles = async (repo: { path: string }, options = {}) =>
  (await readTestHistory(repo, {}, options)).changeNames;

function createPushedRepo(branch = 'main') {
  const repo = new Repo();
  repo.commit('Start');
  repo.git('branch', '-M', branch);
  markPushed(repo, branch);
  return repo;
}

function cloneRepo(repo: Repo, ...flags: string[]) {
  const path = createTempDirectory();
  repo.git('clone', '--quiet', ...flags, repo.path, path);
  return { path };
}

describe('unpushed work', () => {
  test('build omits and names it; --include-unpushed and export include it', async () => {
    const repo = createPushedRepo();
    repo.pr(1, 'Unpushed');
    for (const [index, branch] of ['v2', '4711-support'].entries()) {
      repo.branch(branch, 'origin/main');
      repo.pr(index + 2, `Local to ${branch}`);
    }
    const listPages = () => [1, 2, 3].filter((pr) => existsSync(join(repo.path, `dist/pr/${pr}`)));

    const { status, stderr } = await runCli(['build'], { cwd: repo.path });
    expect(status, stderr).toBe(0);
    expect(listPages()).toEqual([]);
    expect(stderr).toMatch(
      /unpushed: 1 \(1 commit on main\)[^]*not on origin: 2 \(4711-support, v2\)[^]*--include-unpushed/,
    );
    await runCli(['build', '--include-unpushed'], { cwd: repo.path });
    expect(listPages()).toEqual([1, 2, 3]);
    const { stdout } = await runCli(['export', '--format=json'], { cwd: repo.path });
    expect(JSON.parse(stdout).changes).toHaveLength(4);
  });

  test('a branch behind its remote is not reported, and a diverged one gives the remote side', async () => {
    const repo = createPushedRepo();
    repo.commit('Pushed');
    markPushed(repo, 'main');
    repo.git('reset', '--hard', 'HEAD~');
    expect((await readTestHistory(repo)).reported.skipped).toEqual({});
    repo.commit('Diverged');
    expect(await readTitles(repo)).toEqual(['Start', 'Pushed']);
    expect(await readTitles(repo, { includeUnpushed: true })).toEqual(['Start', 'Pushed', 'Diverged']);
  });

  test('a version tag publishes its commits, which stay on the default branch', async () => {
    const repo = createPushedRepo();
    repo.commit('Tagged');
    repo.tag('v1.0.0');
    repo.commit('After the tag');
    const history = await readTestHistory(repo);
    expect(history.changeNames).toEqual(['Start', 'Tagged']);
    expect(history.change('Tagged').branchOnly).toBe(false);
  });

  test('a commit that was pushed only to a fork or a topic branch is omitted', async () => {
    const repo = createPushedRepo();
    repo.git('remote', 'add', 'upstream', 'https://github.com/project/widget.git');
    markPushed(repo, 'main', 'upstream');
    repo.commit('Proposed');
    markPushed(repo, 'main');
    markPushed(repo, 'topic', 'upstream');
    expect(await readTitles(repo)).toEqual(['Start']);
  });

  test("another remote decides if the project's remote was never fetched", async () => {
    const repo = createPushedRepo();
    repo.git('remote', 'add', 'upstream', 'https://github.com/project/widget.git');
    repo.commit('Unpushed');
    expect((await readTestHistory(repo, { forge: { url: 'https://github.com/project/widget' } })).changeNames).toEqual([
      'Start',
    ]);
  });

  test.each(['main', 'production'])('a detached pull request merge into %s is omitted', async (branch) => {
    const repo = createPushedRepo(branch);
    repo.branch('topic');
    repo.commit('Proposed');
    markPushed(repo, 'topic');
    repo.git('checkout', '--detach', branch);
    repo.merge('topic');
    markPushed(repo, '7/merge', 'pull');
    repo.git('branch', '-D', branch, 'topic');
    expect(await readTitles(repo)).toEqual(['Start']);
  });

  test('a default branch without any pushed commit is an error that names the flag', async () => {
    const repo = createPushedRepo('gh-pages');
    repo.git('checkout', '--orphan', 'main');
    repo.commit('Unpushed');
    await expect(readTestHistory(repo)).rejects.toThrow('--include-unpushed');
  });

  test.each(['--bare', '--mirror'])('the branches of a %s clone count as pushed', async (flag) => {
    const repo = createPushedRepo();
    repo.commit('Newer');
    expect(await readTitles(cloneRepo(repo, flag))).toEqual(['Start', 'Newer']);
  });

  test('a bare clone with remote-tracking branches omits the commits of its worktrees', async () => {
    const repo = createPushedRepo();
    const bare = cloneRepo(repo, '--bare');
    const path = createTempDirectory();
    repo.git(`--git-dir=${bare.path}`, 'config', 'remote.origin.fetch', '+refs/heads/*:refs/remotes/origin/*');
    repo.git(`--git-dir=${bare.path}`, 'fetch');
    repo.git(`--git-dir=${bare.path}`, 'worktree', 'add', path, 'main');
    repo.git('-C', path, 'commit', '--allow-empty', '-m', 'Unpushed');
    expect([await readTitles(bare), await readTitles({ path })]).toEqual([['Start'], ['Start']]);
  });
});

describe('the default branch in GitHub Actions', () => {
  function createCheckout(environment: Record<string, string> = {}) {
    const repo = createPushedRepo('master');
    repo.git('checkout', '--detach');
    repo.commit('On develop');
    markPushed(repo, 'develop');
    const directory = writeFiles(createTempDirectory(), {
      'event.json': '{"repository":{"default_branch":"develop"}}',
    });
    const variables = {
      GITHUB_EVENT_PATH: join(directory, 'event.json'),
      GITHUB_REPOSITORY: 'Example/Widget',
      GITHUB_SERVER_URL: 'https://github.com',
      GITHUB_WORKSPACE: repo.path,
      MERGEBOOK_DEFAULT_BRANCH: '',
      ...environment,
    };
    for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
    return repo;
  }

  test.each([
    [{}, ['Start', 'On develop']],
    [{ MERGEBOOK_DEFAULT_BRANCH: 'develop', GITHUB_EVENT_PATH: '' }, ['Start', 'On develop']],
    [{ MERGEBOOK_DEFAULT_BRANCH: 'master' }, ['Start']],
    [{ GITHUB_REPOSITORY: 'example/other' }, ['Start']],
    [{ GITHUB_REPOSITORY: 'example/other', MERGEBOOK_DEFAULT_BRANCH: 'develop' }, ['Start']],
    [{ GITHUB_SERVER_URL: 'https://git.example.org' }, ['Start']],
  ])('with %j', async (environment, expected) => {
    expect(await readTitles(createCheckout(environment))).toEqual(expected);
  });

  test('without a web URL, only the workspace is the repository of the run', async () => {
    const repo = createCheckout();
    repo.git('remote', 'set-url', 'origin', createTempDirectory());
    expect(await readTitles(repo)).toEqual(['Start', 'On develop']);
    vi.stubEnv('GITHUB_WORKSPACE', createTempDirectory());
    expect(await readTitles(repo)).toEqual(['Start']);
  });

  test('a branch that the checkout lacks is an error', async () => {
    await expect(readTestHistory(createCheckout({ MERGEBOOK_DEFAULT_BRANCH: 'next' }))).rejects.toThrow(
      'branch "next"',
    );
  });
});

test('URLs, bare repositories and linked worktrees work under safe.bareRepository=explicit', async () => {
  const repo = createPushedRepo();
  repo.git('config', 'uploadpack.allowFilter', 'true');
  const bare = cloneRepo(repo, '--bare');
  const [worktree, bareWorktree] = [createTempDirectory(), createTempDirectory()];
  repo.git('worktree', 'add', '--detach', worktree);
  repo.git(`--git-dir=${bare.path}`, 'worktree', 'add', '--detach', bareWorktree);
  const directory = writeFiles(createTempDirectory(), { gitconfig: '[safe]\nbareRepository = explicit\n' });
  vi.stubEnv('GIT_CONFIG_GLOBAL', join(directory, 'gitconfig'));
  vi.stubEnv('MERGEBOOK_CACHE', directory);

  // The second read of the URL updates the cached clone.
  const url = `file://${repo.path}`;
  for (const path of [url, url, bare.path, worktree, bareWorktree, join(repo.path, '.git')]) {
    expect(await readTitles({ path }), path).toEqual(['Start']);
  }
});
