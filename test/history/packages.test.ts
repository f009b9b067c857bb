import { describe, expect, test } from 'vitest';
import { getUnreleasedChanges } from '../../src/history/releases/fold-release.ts';
import { getUpgradeDirection } from '../../src/history/upgrade/upgrade-path.ts';
import { readTestHistory } from '../support/history.ts';
import { Repo } from '../support/repo.ts';

const createManifest = (name: string, version = '1.0.0') => JSON.stringify({ name, version });
const mergeEdit = (repo: Repo, pr: number, ...paths: string[]) =>
  repo.commit(`Change ${pr} (#${pr})`, { files: Object.fromEntries(paths.map((path) => [path, `edit ${pr}`])) });
const getDirectories = ({ project }: Awaited<ReturnType<typeof readTestHistory>>) =>
  project.packages.map(({ name, directory }) => `${name}:${directory}`);

/** The main package has unprefixed tags, and the directory of the other one is not named after it. */
function createWorkspace() {
  const repo = new Repo();
  repo.commit('Start', {
    files: {
      'package.json': JSON.stringify({ name: 'workspace', private: true }),
      'packages/engine/package.json': createManifest('@acme/engine', '1.1.0'),
      'packages/tool/package.json': createManifest('@acme/cli', '3.1.0'),
      'packages/tool/template/package.json': '{ "name": <%= name %> }',
    },
  });
  for (const tag of ['v1.0.0', '@acme/cli@3.0.0']) repo.tag(tag);
  mergeEdit(repo, 1, 'packages/engine/a.js');
  mergeEdit(repo, 2, 'packages/tool/a.js', 'lock.yaml');
  mergeEdit(repo, 3, 'packages/engine/b.js', 'packages/tool/b.js');
  mergeEdit(repo, 4, 'README.md');
  repo.tag('v1.1.0');
  mergeEdit(repo, 5, 'packages/engine/c.js');
  repo.tag('@acme/cli@3.1.0');
  return repo;
}

describe('a workspace', () => {
  test('releases, first releases and upgrades hold only the changes of their package', async () => {
    const history = await readTestHistory(createWorkspace());
    expect(getDirectories(history)).toEqual(['@acme/engine:packages/engine', '@acme/cli:packages/tool']);
    expect(history.getAnnouncedChanges('v1.1.0')).toEqual([1, 3]);
    expect(history.getAnnouncedChanges('@acme/cli@3.1.0')).toEqual([2, 3]);
    expect(history.getUpgrade('@acme/cli@3.0.0', '@acme/cli@3.1.0')).toEqual({ gained: [2, 3] });
    expect([1, 2, 3, 4].map(history.getFirstReleases)).toEqual([
      ['v1.1.0'],
      ['@acme/cli@3.1.0'],
      ['@acme/cli@3.1.0', 'v1.1.0'],
      [],
    ]);
    expect(history.getReleaseChanges('@acme/cli@3.1.0')).toEqual([1, 2, 3, 4, 5]);
  });

  test("a change is unreleased until its own package's tag reaches it", async () => {
    const { index, getNames } = await readTestHistory(createWorkspace());
    expect(getNames(getUnreleasedChanges(index))).toEqual([5]);
  });

  test('a bare blobless clone has the same packages', async () => {
    const history = await readTestHistory({ path: createWorkspace().partialClone('blob:none') });
    expect(getDirectories(history)).toEqual(['@acme/engine:packages/engine', '@acme/cli:packages/tool']);
  });

  test('"packages" overrides the directories', async () => {
    const packages = { v: '.', '@acme/cli': ['./packages/engine/'] };
    const history = await readTestHistory(createWorkspace(), { packages });
    expect(history.getAnnouncedChanges('v1.1.0')).toEqual([1, 2, 3, 4]);
    expect(history.getAnnouncedChanges('@acme/cli@3.1.0')).toEqual([1, 3, 5]);
  });

  test.each([
    [{ tool: 'packages/tool' }, 'no version tag has the prefix tool. Known prefixes: v, @acme/cli.'],
    [{ v: 'packages/motor' }, 'the directory packages/motor'],
  ])('rejects "packages" %j', async (packages, message) => {
    await expect(readTestHistory(createWorkspace(), { packages })).rejects.toThrow(message);
  });
});

test('packages that are tagged on the same commits announce their own changes', async () => {
  const repo = new Repo();
  mergeEdit(repo, 1, 'lexer/a.c', 'printer/a.c');
  for (const tag of ['lexer-1.0.0', 'printer-1.0.0']) repo.tag(tag);
  mergeEdit(repo, 2, 'lexer/b.c');
  mergeEdit(repo, 3, 'printer/b.c');
  for (const tag of ['lexer-2.0.0', 'printer-2.0.0']) repo.tag(tag);
  const history = await readTestHistory(repo);
  expect(['lexer-2.0.0', 'printer-2.0.0'].map(history.getAnnouncedChanges)).toEqual([[2], [3]]);
});

test('a prefix that names the project covers the whole repository', async () => {
  const repo = new Repo();
  mergeEdit(repo, 1, 'widget/a.c');
  mergeEdit(repo, 2, 'setup.sh');
  repo.tag('widget-1_0_0');
  expect((await readTestHistory(repo)).getAnnouncedChanges('widget-1_0_0')).toEqual([1, 2]);
});

test('a package keeps the changes from its former directory and from its time at the root', async () => {
  const repo = new Repo();
  mergeEdit(repo, 1, 'src/lib.rs');
  repo.tag('core-1.0.0');
  mergeEdit(repo, 2, 'glob/Cargo.toml');
  repo.tag('glob-1.0.0');
  repo.git('rm', '-r', '--quiet', 'glob', 'src');
  const createCrate = (name: string) => `[package]\nname = "${name}"\nversion = "2.0.0"\n`;
  repo.commit('Move', {
    files: { 'crates/main/Cargo.toml': createCrate('core'), 'crates/glob/Cargo.toml': createCrate('glob') },
  });
  mergeEdit(repo, 3, 'README.md');
  for (const tag of ['core-2.0.0', 'glob-2.0.0']) repo.tag(tag);
  const history = await readTestHistory(repo);
  expect(['core-1.0.0', 'glob-1.0.0', 'core-2.0.0'].map(history.getAnnouncedChanges)).toEqual([[1], [2], ['Move']]);
});

test('the main package continues from its former tag prefix', async () => {
  const repo = new Repo();
  mergeEdit(repo, 1, 'src/a.js');
  repo.tag('v3.0.0');
  repo.advanceDays(400);
  repo.commit('Move (#2)', { files: { 'packages/widget/package.json': createManifest('widget', '4.0.0') } });
  repo.tag('widget@4.0.0');
  const history = await readTestHistory(repo);
  expect(history.release('widget@4.0.0')).toMatchObject({ previous: null, since: 'v3.0.0' });
  expect(history.getAnnouncedChanges('widget@4.0.0')).toEqual([2]);
  expect(history.getFirstReleases(1)).toEqual(['v3.0.0']);
  expect(history.getUpgrade('v3.0.0', 'widget@4.0.0')).toEqual({ gained: [2] });
  expect(getUpgradeDirection(history.index, 'v3.0.0', 'widget@4.0.0')).toBe('upgrade');
});

describe('aliases', () => {
  function createMirroredRepo(...tagGroups: string[]) {
    const repo = new Repo();
    for (const [position, tags] of tagGroups.entries()) {
      mergeEdit(repo, position + 1, 'api/go.mod', 'main.go');
      for (const tag of tags.split(' ')) repo.tag(tag);
    }
    return repo;
  }
  const getAliases = async (repo: Repo) =>
    (await readTestHistory(repo)).releases.flatMap(({ tag, aliasOf }) => (aliasOf ? `${tag}=${aliasOf}` : []));

  test("a second spelling of a version is an alias of the project's usual one", async () => {
    expect(await getAliases(createMirroredRepo('1.0.0', '1.1.0', '1.2.0 v1.2.0'))).toEqual(['v1.2.0=1.2.0']);
    expect(await getAliases(createMirroredRepo('v1.0.0', 'v1.1.0', '1.2.0 v1.2.0'))).toEqual(['1.2.0=v1.2.0']);
  });

  test('a series on the commits of the main series is shown once, and its tags still answer', async () => {
    const repo = createMirroredRepo('v3.0.0 api/v3.0.0', 'v3.1.0 api/v3.1.0');
    const history = await readTestHistory(repo);
    expect(await getAliases(repo)).toEqual(['api/v3.0.0=v3.0.0', 'api/v3.1.0=v3.1.0']);
    expect(history.getFirstReleases(2)).toEqual(['v3.1.0']);
    expect(history.getUpgrade('api/v3.0.0', 'api/v3.1.0')).toEqual({ gained: [2] });
    expect(history.releases.at(-1)).toMatchObject({ previous: 'api/v3.0.0', changes: ['2'] });
  });

  test.each([
    [['v3.0.0 api/v3.0.0', 'api/v3.0.1', 'v3.1.0 api/v3.1.0'], []],
    [['v0.9.0 v1.0.0', 'v1.1.0-rc.1 v1.1.0'], []],
    [['1.0.0 v1.0.0'], ['1.0.0=v1.0.0']],
    [
      ['v3.0.0 v0.300.0', 'v3.1.0 v0.301.0', 'v3.1.1', 'v0.301.1'],
      ['v0.300.0=v3.0.0', 'v0.301.0=v3.1.0', 'v0.301.1=v3.1.1'],
    ],
  ])('the tags %j have the aliases %j', async (tagGroups, expected) => {
    expect(await getAliases(createMirroredRepo(...tagGroups))).toEqual(expected);
  });

  test('"oldestRelease" drops the aliases of older releases', async () => {
    const repo = createMirroredRepo('v3.0.0 api/v3.0.0', 'v3.1.0 api/v3.1.0');
    const history = await readTestHistory(repo, { oldestRelease: 'v3.1.0' });
    expect(history.releases.map(({ tag }) => tag)).toEqual(['v3.1.0', 'api/v3.1.0']);
    expect(history.changeNames).toEqual([2]);
  });
});
