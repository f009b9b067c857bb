import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { historyToJson } from '../../src/exporters/json.ts';
import { getDependencyChanges } from '../../src/history/dependencies/diff-dependencies.ts';
import type { DependencyChange } from '../../src/model/dependency.ts';
import { readDependencyChanges } from '../../src/pipeline/read-dependencies.ts';
import { readTestHistory } from '../support/history.ts';
import { Repo } from '../support/repo.ts';
import { createRecordingReporter } from '../support/reporter.ts';

const createGoMod = (...requirements: string[]) => `module widget\nrequire (\n${requirements.join('\n')}\n)\n`;
const createPackageJson = (name: string, dependencies: object) =>
  JSON.stringify({ name, version: '1.1.0', dependencies });
const summarizeChanges = (changes: DependencyChange[]) => changes.map(({ name, from, to }) => `${name} ${from} ${to}`);

function tagRelease(repo: Repo, tag: string, files: Record<string, string>) {
  repo.commit(`Prepare ${tag}`, { files });
  repo.tag(tag);
}

/** v1.0.1 is tagged after v1.1.0, with a higher version of `net`. */
function createGoRepo() {
  const repo = new Repo();
  tagRelease(repo, 'v0.9.0', { 'Gopkg.toml': '' });
  tagRelease(repo, 'v1.0.0', { 'go.mod': createGoMod('net v0.1.0', 'old v1.0.0', 'same v1.0.0') });
  tagRelease(repo, 'v1.1.0', { 'go.mod': createGoMod('net v0.2.0', 'new v1.0.0', 'same v1.0.0') });
  repo.branch('release-1.0', 'v1.0.0');
  tagRelease(repo, 'v1.0.1', { 'go.mod': createGoMod('net v0.3.0', 'old v1.0.0', 'same v1.0.0') });
  repo.checkout('main');
  return repo;
}

test('the JSON export has the changes of each release and the net change of an upgrade', async () => {
  const history = await readTestHistory(createGoRepo());
  const { releases, upgrade } = JSON.parse([...historyToJson(history, { from: 'v1.0.1', to: 'v1.1.0' })].join(''));
  expect(
    releases.map((release: { dependencies: DependencyChange[] }) => summarizeChanges(release.dependencies)),
  ).toEqual([[], [], ['net v0.1.0 v0.3.0'], ['net v0.1.0 v0.2.0', 'new null v1.0.0', 'old v1.0.0 null']]);
  expect(upgrade.dependencies[0]).toEqual({
    name: 'net',
    from: 'v0.3.0',
    to: 'v0.2.0',
    ecosystem: 'go',
    downgraded: true,
  });
});

test('reads the changes between a tag and an untagged commit', async () => {
  const repo = createGoRepo();
  const to = repo.commit('Drop two modules', { files: { 'go.mod': createGoMod('net v0.2.0') } });
  const range = { from: repo.git('rev-parse', 'v1.1.0'), to, series: '', packages: [] };
  expect(summarizeChanges(await readDependencyChanges(repo.path, range, createRecordingReporter()))).toEqual([
    'new v1.0.0 null',
    'same v1.0.0 null',
  ]);
});

test('each package of a monorepo has its own dependencies', async () => {
  const repo = new Repo();
  for (const version of ['1.0.0', '1.1.0']) {
    tagRelease(repo, `engine@${version}`, {
      'package.json': createPackageJson('root', { builder: version }),
      'packages/engine/package.json': createPackageJson('engine', { parser: version }),
      'packages/tool/package.json': createPackageJson('tool', { colors: version, engine: 'workspace:*' }),
    });
    repo.tag(`tool@${version}`);
  }
  const history = await readTestHistory(repo);
  expect(
    ['engine', 'tool'].map((name) => summarizeChanges(getDependencyChanges(history, `${name}@1.0.0`, `${name}@1.1.0`))),
  ).toEqual([['parser 1.0.0 1.1.0'], ['colors 1.0.0 1.1.0']]);
});

test('a dependency that moves to a workspace member is unchanged', async () => {
  const repo = new Repo();
  tagRelease(repo, 'v1.0.0', { 'Cargo.toml': 'dependencies = { log = "0.4", hash = "1" }' });
  tagRelease(repo, 'v1.1.0', {
    'Cargo.toml': 'workspace.members = ["crates/*"]\ndependencies.inner = { path = "crates/inner", version = "1.1" }',
    'crates/inner/Cargo.toml': 'package.name = "inner"\ndependencies = { log = "0.4", hash = "2" }',
    'unrelated/Cargo.toml': '[',
  });
  const history = await readTestHistory(repo);
  expect(summarizeChanges(getDependencyChanges(history, 'v1.0.0', 'v1.1.0'))).toEqual(['hash 1 2']);
  expect(history.reported.skipped).toEqual({});
});

test('a broken or oversized manifest is reported once, and removes no dependency', async () => {
  const repo = new Repo();
  tagRelease(repo, 'v1.0.0', {
    'go.mod': createGoMod('net v0.1.0'),
    'package.json': createPackageJson('widget', { a: '1' }),
    'Cargo.toml': 'dependencies.log = "1"',
  });
  tagRelease(repo, 'v1.1.0', {
    'go.mod': createGoMod('net v0.2.0'),
    'package.json': '{',
    'Cargo.toml': '#'.repeat(2 ** 21),
  });
  tagRelease(repo, 'v1.2.0', { 'go.mod': createGoMod('net v0.3.0') });
  const history = await readTestHistory(repo);
  expect(summarizeChanges(getDependencyChanges(history, 'v1.0.0', 'v1.1.0'))).toEqual(['net v0.1.0 v0.2.0']);
  expect(history.reported.skipped).toMatchObject({
    'broken dependency manifests': ['package.json at v1.1.0'],
    'dependency manifests over 1 MB': ['Cargo.toml at v1.1.0'],
  });
});

describe('in a blobless clone', () => {
  const countPacks = (clone: string) =>
    readdirSync(join(clone, 'objects/pack')).filter((name) => name.endsWith('.pack')).length;

  test('all manifests are fetched in one request', async () => {
    const path = createGoRepo().partialClone('blob:none');
    const initialCount = countPacks(path);
    const history = await readTestHistory({ path });
    expect([getDependencyChanges(history, 'v1.0.0', 'v1.1.0').length, countPacks(path) - initialCount]).toEqual([3, 1]);
  });

  test('an unreachable remote gives one warning', async () => {
    const repo = createGoRepo();
    const path = repo.partialClone('blob:none');
    rmSync(join(repo.path, '.git'), { recursive: true });
    const history = await readTestHistory({ path });
    expect(getDependencyChanges(history, 'v1.0.0', 'v1.1.0')).toEqual([]);
    expect(history.reported.warnings).toEqual([
      expect.stringContaining('lacks 3 versions of its dependency manifests'),
    ]);
  });
});
